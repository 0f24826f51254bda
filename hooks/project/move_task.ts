import type { Writer } from "../lib/disk/writer.ts";
import { removeField, setField } from "../lib/markdown/edit.ts";
import { plainText } from "../lib/markdown/rendered.ts";
import { oneLine } from "../lib/markdown/user_text.ts";
import { fold } from "../lib/markdown/vocabulary.ts";
import { Refusal } from "../lib/refusal.ts";
import { checkReadiness } from "./checks/task_checks.ts";
import { addCandidate } from "./knowledge/add_candidate.ts";
import { readDecision } from "./knowledge/decision.ts";
import { isCurrent, readFacts } from "./knowledge/facts.ts";
import { requireAuthor } from "./people/actor.ts";
import { withTicks } from "./tasks/criteria.ts";
import { notOwner, type TracedTask } from "./tasks/find_task.ts";
import { taskMessages } from "./tasks/messages.ts";
import { renderResults } from "./tasks/results.ts";
import { refuseMergeConflict, releaseSession, saveAndMove, withLogEntry } from "./tasks/save_trace.ts";
import { type Status, type TaskFolder, tracePath } from "./tasks/task_folder.ts";
import { NO_FILE, type TraceRecord } from "./tasks/trace.ts";
import { describeChange, describeMove, readLog, readMove } from "./tasks/work_log.ts";
import { isOwn, type Workspace } from "./workspace.ts";

export interface Move {
  to: Status;
  /**
   * Who may make the move. `owner`: only the task's owner. `receiver`: the owner, or anybody if the task is in `review`.
   * `take`: anybody, and that person becomes the owner.
   */
  right: "owner" | "receiver" | "take";
  /** Existing paths from the root; none for a task that only moved or deleted files. Default: what the trace names. */
  results?: readonly string[];
  knowledge?: string;
  /** A fact to save, which then is the decision about knowledge. */
  fact?: { fact: string; basis: string; replaces?: string };
  reason?: string;
  /** With `review`: who is asked. Default: anybody. */
  reviewer?: string;
  /** With `done`: the task is given up, for `reason`. Default: false. */
  cancels?: boolean;
  /** Criteria to tick, counted from 1, and an entry for the log. */
  met?: readonly number[];
  log?: string;
}

/** Gives a task a new status, if the caller may and the task is ready for it. A refusal writes nothing. */
export async function moveTask(
  workspace: Workspace,
  writer: Writer,
  task: TracedTask,
  move: Move,
): Promise<TaskFolder> {
  const author = requireAuthor(workspace.actor);
  const owns = isOwn(workspace, task) || move.right === "take";
  if (!owns && !(move.right === "receiver" && task.status === "review")) {
    throw notOwner(task);
  }
  if (move.to === "blocked" && move.reason === undefined) {
    throw new Refusal("no-reason", taskMessages.blockedNeedsReason);
  }

  refuseMergeConflict(tracePath(task), task.file.text);
  let record = withTicks(workspace, task, move.met ?? [], author);
  if (owns) record = withOwner(record, task, author);
  // A command that was killed between saving the trace and moving the folder is repeated with the same words.
  const isRepeated = isLogged(task, move, author);
  if (move.log !== undefined && !isRepeated) record = withLogEntry(record, author, move.log);
  if (move.results !== undefined) record = withResults(record, task, move.results, author);
  record = withStatus(record, task, move);
  if (move.to === "doing") {
    const { session } = workspace;
    // A receiver who sends a task back must not be bound to it: their session would then act under the owner's name.
    record = owns && session !== undefined ? setField(record, "session", session) : removeField(record, "session");
  }
  if (!isRepeated && (task.status !== move.to || (move.reason ?? move.reviewer) !== undefined)) {
    record = withLogEntry(record, author, describeMove({ ...move, from: task.status }));
  }

  const findings = (await checkReadiness(workspace, workspace.tasks.imagine({ ...task, status: move.to }, record.text)))
    .filter(({ kind }) => move.fact === undefined || kind !== "no-knowledge-decision");
  if (findings.length > 0) throw new Refusal("not-ready", taskMessages.notReady(move.to, findings));

  if (move.fact !== undefined && !isRepeated) {
    record = setField(record, "knowledge", await decideToKeep(workspace, writer, task, move.fact));
  }
  if (move.to === "doing" && owns) await releaseSession(workspace, writer, task.id);
  return await saveAndMove(workspace, writer, task, record, move.to);
}

/** Saves a fact, unless an earlier hand-in of the task has, and gives the decision that names all the task's facts. */
async function decideToKeep(
  workspace: Workspace,
  writer: Writer,
  task: TracedTask,
  draft: NonNullable<Move["fact"]>,
): Promise<string> {
  const saved = (await readFacts(workspace))
    .find((fact) =>
      isCurrent(fact) && fact.source === task.id && fold(fact.text) === fold(draft.fact) &&
      (draft.replaces === undefined || fact.replaces.includes(draft.replaces))
    );
  const { id } = saved ?? await addCandidate(workspace, writer, { ...draft, source: task.id });
  const earlier = readDecision(task.trace.knowledge ?? "");
  return [...new Set([...earlier.kind === "candidates" ? earlier.ids : [], id])].join(", ");
}

function withOwner(record: TraceRecord, { owner, trace }: TracedTask, author: string): TraceRecord {
  if (owner === author && trace.owner !== undefined) return record;
  const owned = setField(record, "owner", author);
  const changesHands = owner !== undefined && owner !== author;
  return changesHands ? withLogEntry(owned, author, describeChange("handover", owner, author)) : owned;
}

/** Replacing a result is logged, because somebody may have checked or used the earlier one. */
function withResults(record: TraceRecord, task: TracedTask, paths: readonly string[], author: string): TraceRecord {
  const value = paths.length > 0 ? renderResults(task, paths) : NO_FILE.write("tidied", record.language);
  const earlier = task.trace.results.join(", ");
  const edited = setField(record, "result", value);
  const isReplaced = earlier !== "" && earlier !== value;
  return isReplaced ? withLogEntry(edited, author, describeChange("results", earlier, value)) : edited;
}

function withStatus(record: TraceRecord, { trace }: TracedTask, move: Move): TraceRecord {
  if (trace.status !== move.to) record = setField(record, "status", move.to);
  if (move.knowledge !== undefined) record = setField(record, "knowledge", move.knowledge);
  if (move.reviewer !== undefined) record = setField(record, "addressee", move.reviewer);
  else if (move.to !== "review") record = removeField(record, "addressee");
  if (move.cancels) return setField(record, "cancelled", move.reason!);
  return move.to === "done" && trace.status === "done" ? record : removeField(record, "cancelled");
}

/** Whether the log already ends with this very move. */
function isLogged({ trace, status }: TracedTask, { to, reviewer, reason, log, fact }: Move, author: string): boolean {
  const last = readLog(trace.record).at(-1);
  const logged = last?.author === author ? readMove(last) : undefined;
  const addsToFinishedMove = status === to && (log ?? fact) !== undefined;
  return trace.status === to && logged?.to === to && logged.reviewer === reviewer &&
    oneLine(logged.reason ?? "") === plainText(oneLine(reason ?? "")) && !addsToFinishedMove;
}
