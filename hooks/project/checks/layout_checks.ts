import type { Workspace } from "../workspace.ts";
import { findOtherCopies } from "./conflict_copies.ts";
import type { Finding, LayoutCheck } from "./finding.ts";
import { findMisplacedTasks } from "./misplaced_tasks.ts";

/** Checks of the project as a whole. Each reads only a few listings. */
const LAYOUT_CHECKS: readonly LayoutCheck[] = [findMisplacedTasks, findOtherCopies];

export async function checkLayout(workspace: Workspace): Promise<Finding[]> {
  const checks = [...LAYOUT_CHECKS, ...workspace.project.extension?.layoutChecks ?? []];
  const findings = await Promise.all(checks.map((check) => workspace.gaps.attempt(() => check(workspace))));
  return findings.flatMap((found) => found ?? []);
}
