import { Refusal } from "../lib/refusal.ts";
import { guardMessages } from "../project/guard/messages.ts";
import { projectMessages } from "../project/messages.ts";
import { moveTask } from "../project/move_task.ts";
import { requireAuthor } from "../project/people/actor.ts";
import { nextLine } from "../project/summary.ts";
import { addComment, readComments } from "../project/tasks/comments.ts";
import { createTask } from "../project/tasks/create_task.ts";
import { numberedOpenCriteria, withTicks } from "../project/tasks/criteria.ts";
import { findTask, notOwner, type TracedTask } from "../project/tasks/find_task.ts";
import { saveTrace, withLogEntry } from "../project/tasks/save_trace.ts";
import { taskState } from "../project/tasks/state.ts";
import { tracePath } from "../project/tasks/task_folder.ts";
import { traceFlaws } from "../project/tasks/trace.ts";
import { lines, taskJson } from "../project/views.ts";
import { isOwn, type Workspace } from "../project/workspace.ts";
import { defineCommand } from "./context.ts";
import { commandMessages } from "./messages.ts";
import { noteRelated, relatedTo } from "./search.ts";
import { readNumbers } from "./typed_values.ts";

export const taskNew = defineCommand({
  about: () => commandMessages.about.taskNew,
  signature: {
    positionals: { title: "required" },
    options: {
      goal: "required",
      criterion: "required list",
      step: "required list",
      role: "optional",
      as: "optional",
      later: "flag",
    },
  },
  storesText: true,
  run: ({ title, goal, criterion, step, role, as, later }, context) =>
    context.write(as, async (workspace, writer) => {
      const related = await relatedTo(workspace, { title, details: [goal, ...criterion] });
      const draft = { title, goal, criteria: criterion, steps: step, role, later, extend: related.note };
      const task = await createTask(workspace, writer, draft);
      const owner = workspace.actor.name!;
      return {
        text: lines(commandMessages.taskCreated(task, owner), related.text),
        json: { ...task, owner, ...related.json },
      };
    }),
});

export const taskStart = defineCommand({
  about: () => commandMessages.about.taskStart,
  signature: { positionals: { id: "required" }, options: { take: "flag", as: "optional" } },
  run: ({ id, take, as }, context) =>
    context.write(as, async (workspace, writer) => {
      const move = { to: "doing", right: take ? "take" : "owner" } as const;
      const task = await workspace.tasks.reread(await moveTask(workspace, writer, await findTask(workspace, id), move));
      const related = await noteRelated(workspace, writer, task);
      const { trace } = task;
      const flaws = trace ? traceFlaws(trace) : [];
      const comments = await readComments(workspace, task);
      const { summary } = projectMessages;
      return {
        text: lines(
          commandMessages.taskStarted(task, workspace.actor.name!),
          trace?.goal && summary.goal(trace.goal),
          trace && summary.criteria(numberedOpenCriteria(trace)),
          trace && nextLine(workspace, task),
          comments.length > 0 && commandMessages.comments(comments),
          flaws.length > 0 && guardMessages.incomplete(tracePath(task), flaws),
          related.text,
        ),
        json: { ...taskJson(workspace, task), ...related.json },
      };
    }),
});

export const taskLog = defineCommand({
  about: () => commandMessages.about.taskLog,
  signature: { positionals: { id: "required", text: "required" }, options: { next: "optional", as: "optional" } },
  storesText: true,
  run: ({ id, text, next, as }, context) =>
    context.write(as, async (workspace, writer) => {
      const task = await findTask(workspace, id, { prefersOpen: true });
      const author = requireAuthor(workspace.actor);
      const json = { id: task.id, status: task.status, path: task.path };
      if (mayOnlyComment(workspace, task)) {
        if (next !== undefined) throw new Refusal("not-owner", commandMessages.commentHasNoStep(task.id));
        await addComment(workspace, writer, task, author, text);
        return { text: commandMessages.commented(task.id), json };
      }
      await mustBeWritable(workspace, task);
      await saveTrace(writer, task, withLogEntry(task.trace.record, author, text, next));
      return { text: commandMessages.logged(task.id), json };
    }),
});

export const TASK_TICK = { positionals: { id: "required", n: "required list" }, options: { as: "optional" } } as const;

export const taskTick = defineCommand({
  about: () => commandMessages.about.taskTick,
  signature: TASK_TICK,
  run({ id, n, as }, context) {
    const numbers = readNumbers("<n>", n);
    return context.write(as, async (workspace, writer) => {
      const task = await findTask(workspace, id, { prefersOpen: true });
      const author = requireAuthor(workspace.actor);
      if (mayOnlyComment(workspace, task)) throw new Refusal("not-owner", commandMessages.tickWhenAccepting(task.id));
      await mustBeWritable(workspace, task);
      await saveTrace(writer, task, withTicks(workspace, task, numbers, author));
      const ticked = await workspace.tasks.reread(task);
      return {
        text: projectMessages.summary.criteria(numberedOpenCriteria(ticked.trace!)),
        json: taskJson(workspace, ticked),
      };
    });
  },
});

/**
 * A reviewer's words stay out of the trace, which its owner may be saving on another computer. So do the owner's while
 * the task is with a colleague, who may be returning it.
 */
function mayOnlyComment(workspace: Workspace, task: TracedTask): boolean {
  const { reviewer, returned } = taskState(workspace, task);
  const { name } = workspace.actor;
  if (isOwn(workspace, task)) return reviewer !== undefined && reviewer !== name;
  return task.status === "review" || (returned !== undefined && returned.by === name);
}

async function mustBeWritable(workspace: Workspace, task: TracedTask): Promise<void> {
  if (!isOwn(workspace, task)) throw notOwner(task);
  if (task.status !== "done") return;
  const why = await workspace.project.extension?.whyFinished(workspace, task);
  throw new Refusal("finished", why ?? guardMessages.finished(task.id));
}
