import { type Outcome, UsageError } from "../lib/cli/command.ts";
import { cliMessages } from "../lib/cli/messages.ts";
import { oneOf } from "../lib/cli/parse_arguments.ts";
import { oneLine } from "../lib/markdown/user_text.ts";
import { fold } from "../lib/markdown/vocabulary.ts";
import { Refusal } from "../lib/refusal.ts";
import { defaultResults } from "../project/history/default_results.ts";
import { followResults } from "../project/history/follow_results.ts";
import { settleTurns } from "../project/history/settle.ts";
import { idsIn } from "../project/knowledge/candidate.ts";
import { isCurrent, readFacts } from "../project/knowledge/facts.ts";
import { type Move, moveTask } from "../project/move_task.ts";
import { numberedOpenCriteria } from "../project/tasks/criteria.ts";
import { findTask, type TracedTask } from "../project/tasks/find_task.ts";
import { taskState } from "../project/tasks/state.ts";
import { readStatus, type Status, STATUSES } from "../project/tasks/task_folder.ts";
import type { Task } from "../project/tasks/tasks.ts";
import { isHandedIn } from "../project/tasks/work_log.ts";
import { lines } from "../project/views.ts";
import { isOwn, type Workspace } from "../project/workspace.ts";
import { type Context, defineCommand } from "./context.ts";
import { memoryMessages } from "./memory_messages.ts";
import { commandMessages } from "./messages.ts";
import { findFact, findPerson, findTypedResults, readNumbers, spellOutDecision } from "./typed_values.ts";

export const TASK_MOVE = {
  positionals: { id: "required", status: "required" },
  options: { result: "list", knowledge: "optional", reason: "optional", to: "optional", as: "optional" },
} as const;

export const taskMove = defineCommand({
  about: () => commandMessages.about.taskMove,
  signature: TASK_MOVE,
  storesText: true,
  run: ({ status, reason, ...typed }, context) =>
    makeMove(context, typed, { to: readTarget(status, typed.to), right: "receiver", reason }),
});

export const TASK_FINISH = {
  positionals: { id: "required" },
  options: {
    met: "list",
    log: "optional",
    result: "list",
    fact: "optional",
    basis: "optional",
    replaces: "optional",
    knowledge: "optional",
    to: "optional",
    as: "optional",
  },
} as const;

export const taskFinish = defineCommand({
  about: () => commandMessages.about.taskFinish,
  signature: TASK_FINISH,
  storesText: true,
  run({ met, log, fact, basis, ...typed }, context) {
    if ((fact === undefined) !== (basis === undefined)) {
      throw new UsageError(cliMessages.missing(fact === undefined ? "--fact" : "--basis"));
    }
    if (fact === undefined && typed.replaces !== undefined) throw new UsageError(cliMessages.missing("--fact"));
    if (fact !== undefined && typed.knowledge !== undefined) throw new UsageError(commandMessages.factOrKnowledge);
    return makeMove(context, typed, {
      to: typed.to === undefined ? "done" : "review",
      right: "receiver",
      met: readNumbers("--met", met),
      log,
      fact: fact === undefined ? undefined : { fact, basis: basis! },
    }, { mustBeOpen: true }).catch((error) => {
      if (!(error instanceof Refusal && error.code === "not-ready")) throw error;
      // Each fix names `task move`, which would drop the reviewer, the ticks and the fact.
      throw new Refusal(error.code, lines(error.message, commandMessages.repeatFinish));
    });
  },
});

export const TASK_CANCEL = {
  positionals: { id: "required" },
  options: { reason: "required", as: "optional" },
} as const;

export const taskCancel = defineCommand({
  about: () => commandMessages.about.taskCancel,
  signature: TASK_CANCEL,
  storesText: true,
  run: ({ reason, ...typed }, context) =>
    makeMove(context, typed, { to: "done", right: "owner", reason, cancels: true }, { mustBeOpen: true }),
});

/** The `<status>` of `task move`. Only a review has somebody to go to. */
export function readTarget(status: string, person: string | undefined): Status {
  const target = readStatus(status) ?? oneOf("<status>", status, STATUSES);
  if (person !== undefined && target !== "review") throw new UsageError(commandMessages.toNeedsReview);
  return target;
}

/** The arguments that mean something only in a project. */
interface TypedMove {
  id: string;
  as: string | undefined;
  result?: readonly string[];
  knowledge?: string;
  replaces?: string;
  to?: string;
}

function makeMove(context: Context, typed: TypedMove, move: Move, { mustBeOpen = false } = {}): Promise<Outcome> {
  return context.write(typed.as, async (workspace, writer) => {
    const task = await findTask(workspace, typed.id, { prefersOpen: mustBeOpen });
    if (mustBeOpen && task.status === "done") throw new Refusal("finished", commandMessages.alreadyClosed(task.id));
    // The usual refusal would advise taking the task away from its owner.
    if (task.status === move.to && isReturnedByActor(workspace, task)) {
      throw new Refusal("not-owner", commandMessages.alreadyReturned(task.id));
    }
    const reviewer = typed.to && findPerson(workspace, typed.to);
    const knowledge = typed.knowledge && await spellOutDecision(workspace, typed.knowledge);
    const named = typed.replaces === undefined ? undefined : await findFact(workspace, typed.replaces);
    // When the command is repeated, its words may name the fact that it saved.
    const outdated = named && fold(named.text) !== fold(move.fact!.fact) ? named : undefined;
    const fact = move.fact && { ...move.fact, replaces: outdated?.id };
    const handsIn = isHandedIn(move.to) && !move.cancels;
    await settleTurns(workspace, writer);
    // What was handed in is what gets accepted.
    const hasDefault = handsIn && !(isHandedIn(task.status) && task.trace.results.length > 0);
    const results = typed.result?.length
      ? await findTypedResults(workspace, task, context.invocation.cwd, typed.result)
      : hasDefault
      ? await defaultResults(workspace, task)
      : undefined;

    const folder = await moveTask(workspace, writer, task, { ...move, results, knowledge, reviewer, fact });
    const moved = await workspace.tasks.reread(folder);
    const paths = handsIn ? (await followResults(workspace, moved)).flatMap(({ path }) => path ?? []) : [];
    const open = handsIn && moved.trace ? numberedOpenCriteria(moved.trace) : [];
    return {
      text: lines(
        move.cancels ? commandMessages.taskCancelled(folder) : commandMessages.taskMoved(folder),
        reviewer && commandMessages.reviewerAsked(reviewer),
        move.reason === undefined && isReturnedByActor(workspace, moved) && commandMessages.noReturnReason(task.id),
        paths.length > 0 && commandMessages.results(paths),
        open.length > 0 && commandMessages.unticked(open),
        outdated && memoryMessages.replaced(oneLine(outdated.text)),
        fact && await describeEarlierFacts(workspace, task, fact.fact),
      ),
      json: { ...folder, results: paths, knowledge: moved.trace?.knowledge ?? null },
    };
  });
}

/** A task that came back may correct what it said before, and only its author can tell whether it has. */
async function describeEarlierFacts(
  workspace: Workspace,
  { trace }: TracedTask,
  saved: string,
): Promise<string | false> {
  const ids = idsIn(trace.knowledge ?? "");
  const earlier = (ids.length === 0 ? [] : await readFacts(workspace))
    .filter((fact) => ids.includes(fact.id) && isCurrent(fact) && fold(fact.text) !== fold(saved));
  return earlier.length > 0 && earlier.map(({ id, text }) => memoryMessages.savedEarlier(id, oneLine(text))).join("\n");
}

function isReturnedByActor(workspace: Workspace, task: Task): boolean {
  const { returned } = taskState(workspace, task);
  return returned !== undefined && returned.by === workspace.actor.name && !isOwn(workspace, task);
}
