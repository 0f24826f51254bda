import type { Workspace } from "../workspace.ts";
import { findOtherCopies } from "./conflict_copies.ts";
import type { Finding } from "./finding.ts";
import { findMisplacedTasks } from "./misplaced_tasks.ts";

/** Checks of the project as a whole. Each reads only a few listings. */
const LAYOUT_CHECKS: readonly ((workspace: Workspace) => Promise<Finding[]>)[] = [findMisplacedTasks, findOtherCopies];

export async function checkLayout(workspace: Workspace): Promise<Finding[]> {
  const findings = await Promise.all(LAYOUT_CHECKS.map((check) => workspace.gaps.attempt(() => check(workspace))));
  return findings.flatMap((found) => found ?? []);
}
