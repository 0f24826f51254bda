import { isAbsolute } from "pathe";
import { t } from "../messages/mod.ts";
import { listCandidates } from "../project/knowledge/candidate.ts";
import { readDecision } from "../project/knowledge/decision.ts";
import { matchId } from "../project/records/match_id.ts";
import { Refusal } from "../project/refusal.ts";
import { findResult } from "../project/tasks/results.ts";
import type { TaskFolder } from "../project/tasks/task_path.ts";
import type { Workspace } from "../project/workspace.ts";

/** The paths from the root that `--result` names: from the task's folder, from the folder the command runs in, or from the root. */
export function findTypedResults(
  workspace: Workspace,
  task: TaskFolder,
  cwd: string,
  typed: readonly string[],
): Promise<string[]> {
  return Promise.all(typed.map(async (name) => {
    const fromHere = isAbsolute(name) ? undefined : await findResult(workspace, task, `${cwd}/${name}`);
    const fromTask = await findResult(workspace, task, name);
    const path = fromTask?.startsWith(`${task.path}/`) ? fromTask : fromHere ?? fromTask;
    if (path === undefined) throw new Refusal("missing-result", t.commands.noSuchResult(name));
    return path;
  }));
}

/** The value of `--knowledge`, with a part of a candidate's ID made whole. */
export async function spellOutDecision(workspace: Workspace, decision: string): Promise<string> {
  if (readDecision(decision).kind === "declined") return decision;
  return matchId(await listCandidates(workspace), decision) ?? decision;
}
