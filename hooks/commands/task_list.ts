import { oneOf } from "../lib/cli/parse_arguments.ts";
import { inParallel } from "../lib/disk/in_parallel.ts";
import { oneLine } from "../lib/markdown/user_text.ts";
import { followResults } from "../project/history/follow_results.ts";
import { ORIGIN_FILE } from "../project/layout.ts";
import { requireAuthor } from "../project/people/actor.ts";
import { readComments } from "../project/tasks/comments.ts";
import { findTask, isLeftover } from "../project/tasks/find_task.ts";
import { taskState, waitsFor } from "../project/tasks/state.ts";
import { STATUSES, tracePath } from "../project/tasks/task_folder.ts";
import { lines, provedTaskJson, type TaskJson, unreadJson } from "../project/views.ts";
import { defineCommand } from "./context.ts";
import { commandMessages } from "./messages.ts";
import { findPerson, readDate } from "./typed_values.ts";

export const taskList = defineCommand({
  about: () => commandMessages.about.taskList,
  signature: { options: { status: "list", owner: "optional", since: "optional", waiting: "flag", as: "optional" } },
  async run({ status, owner, since, waiting, as }, context) {
    const statuses = status.length > 0 ? status.map((name) => oneOf("--status", name, STATUSES)) : STATUSES;
    const from = since && readDate("--since", since);
    const workspace = await context.read(as);
    const { tasks, gaps, actor } = workspace;
    if (as !== undefined) requireAuthor(actor);
    const person = owner && findPerson(workspace, owner);
    const folders = await tasks.folders(statuses.filter((name) => !waiting || name !== "done"));
    const found = await inParallel(folders, async (folder) => {
      const task = await tasks.peek(folder);
      const state = taskState(workspace, task);
      const isWanted = (!person || state.owner === person) && (!from || (state.updated ?? "") >= from) &&
        (!waiting || waitsFor(workspace, task, actor.name));
      return isWanted && !await isLeftover(workspace, task) ? [await provedTaskJson(workspace, task)] : [];
    });
    const rows = found.flat();
    return {
      text: lines(rows.map(describeRow).join("\n") || commandMessages.noTasks, gaps.describe()),
      json: { tasks: rows, unread: unreadJson(gaps) },
    };
  },
});

function describeRow(task: TaskJson): string {
  const { status, id, owner, title } = task;
  return oneLine([status.padEnd(7), id, owner ?? "—", title ?? "", commandMessages.standing(task)].join("  "));
}

export const taskShow = defineCommand({
  about: () => commandMessages.about.taskShow,
  signature: { positionals: { id: "required" } },
  async run({ id }, context) {
    const workspace = await context.read();
    const task = await findTask(workspace, id);
    const results = await followResults(workspace, task);
    const comments = await readComments(workspace, task);
    const { role, plan, knowledge, origin } = task.trace;
    return {
      text: lines(
        tracePath(task),
        "",
        task.file.text.trimEnd(),
        origin && `\n${task.path}/${ORIGIN_FILE}\n\n${origin.record.text.trimEnd()}`,
        comments.length > 0 && `\n${commandMessages.comments(comments)}`,
        results.length > 0 && `\n${commandMessages.resultsNow(results)}`,
      ),
      json: {
        ...await provedTaskJson(workspace, task),
        role: role ?? null,
        plan,
        results: results.map(({ written, path }) => ({ written, path: path ?? null })),
        knowledge: knowledge ?? null,
        comments: comments.map(({ time, author, text }) => ({ time: time ?? null, author: author ?? null, text })),
        trace: task.file.text,
        origin: origin?.record.text ?? null,
      },
    };
  },
});
