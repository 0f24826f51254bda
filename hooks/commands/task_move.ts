import { isAbsolute } from "pathe";
import { oneOf } from "../cli/parse_arguments.ts";
import { t } from "../messages/mod.ts";
import { listCandidates } from "../project/knowledge/candidate.ts";
import { readDecision } from "../project/knowledge/decision.ts";
import { matchId } from "../project/records/match_id.ts";
import { Refusal } from "../project/refusal.ts";
import { findTask } from "../project/tasks/find_task.ts";
import { moveTask } from "../project/tasks/move_task.ts";
import { findResult } from "../project/tasks/results.ts";
import { readStatus, STATUSES } from "../project/tasks/status.ts";
import type { TaskFolder } from "../project/tasks/task_path.ts";
import { openCriteria } from "../project/tasks/trace.ts";
import type { Workspace } from "../project/workspace.ts";
import { defineCommand } from "./context.ts";
import { lines } from "./views.ts";

export default defineCommand({
  about: () => t.commands.about.taskMove,
  signature: {
    positionals: { id: "required", status: "required" },
    options: { result: "list", knowledge: "optional", reason: "optional", as: "optional" },
  },
  storesText: true,
  run({ id, status, result, knowledge, reason, as }, context) {
    const to = readStatus(status) ?? oneOf("<status>", status, STATUSES);
    return context.write(as, async (workspace, writer) => {
      const task = await findTask(workspace, id);
      const results = await Promise.all(
        result.map((typed) => findTyped(workspace, task, context.invocation.cwd, typed)),
      );
      const decision = knowledge && await spellOut(workspace, knowledge);
      const moved = await moveTask(workspace, writer, task, {
        to,
        right: "receiver",
        results,
        knowledge: decision,
        reason,
      });
      const open = to === "done" ? openCriteria(task.trace) : [];
      return {
        text: lines(t.commands.taskMoved(moved), open.length > 0 && t.commands.unticked(open)),
        json: { ...moved },
      };
    });
  },
});

/** A result may be named from the task's folder, from the folder that the command runs in, or from the root. */
async function findTyped(workspace: Workspace, task: TaskFolder, cwd: string, typed: string): Promise<string> {
  const fromHere = isAbsolute(typed) ? undefined : await findResult(workspace, task, `${cwd}/${typed}`);
  const fromTask = await findResult(workspace, task, typed);
  const path = fromTask?.startsWith(`${task.path}/`) ? fromTask : fromHere ?? fromTask;
  if (path === undefined) throw new Refusal("missing-result", t.commands.noSuchResult(typed));
  return path;
}

/** Turns a part of a candidate's ID into the whole. */
async function spellOut(workspace: Workspace, decision: string): Promise<string> {
  if (readDecision(decision).kind === "declined") return decision;
  return matchId(await listCandidates(workspace), decision) ?? decision;
}
