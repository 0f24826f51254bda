import { t } from "../../messages/mod.ts";
import { inParallel } from "../disk/in_parallel.ts";
import { MISMATCHES, TRACE_FILE, WORK } from "../layout.ts";
import { isStatus } from "../tasks/status.ts";
import type { Workspace } from "../workspace.ts";
import type { Finding } from "./finding.ts";

/** A trace directly under `work/` belongs to no status, so no other check would ever see it. */
export async function findMisplacedTasks({ disk, ignored, tasks }: Workspace): Promise<Finding[]> {
  const names = (await disk.list(WORK)).filter(({ name, isDirectory }) => isDirectory && !isStatus(name))
    .map(({ name }) => name).filter((name) => `${WORK}/${name}` !== MISMATCHES && !ignored(`${WORK}/${name}/`));
  const findings = await inParallel(names, async (id): Promise<Finding[]> => {
    const path = `${WORK}/${id}`;
    const file = await disk.readText(`${path}/${TRACE_FILE}`);
    if (file === undefined) return [];
    const { owner } = tasks.imagine({ id, path, status: "new" }, file.text);
    return [{ kind: "misplaced-task", paths: [path], owner, ...t.checks.misplaced(path) }];
  });
  return findings.flat();
}
