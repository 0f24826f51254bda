import { logStamp, nameKey, timeOfId } from "../ids.ts";
import { identify } from "../people/profile.ts";
import type { Workspace } from "../workspace.ts";
import type { Task, TaskState } from "./tasks.ts";
import type { Trace } from "./trace.ts";
import { isHandedIn, isHandover, movesIn, nextStep, readLog } from "./work_log.ts";

const states = new WeakMap<Task, TaskState>();

/** Where a task stands. Everything that shows a task to people takes it from here. */
export function taskState(workspace: Workspace, task: Task): TaskState {
  if (task.trace === undefined) return { owner: task.owner };
  if (!states.has(task)) {
    const state = readState(workspace, task, task.trace);
    const named = task.trace.owner;
    const owner = named === undefined ? task.owner : identify(workspace.profiles, named) ?? nameKey(named);
    states.set(task, { ...workspace.project.extension?.refineState(task, state) ?? state, owner });
  }
  return states.get(task)!;
}

/** Whether the next move is this person's: a review for them or for anybody, or their own task that came back. */
export function waitsFor(workspace: Workspace, task: Task, person: string | undefined): boolean {
  const { reviewer, returned } = taskState(workspace, task);
  const isTheirs = (name: string | undefined): boolean => person === undefined || name === undefined || name === person;
  return task.status === "review" ? isTheirs(reviewer) : returned !== undefined && isTheirs(task.owner);
}

function readState({ profiles }: Workspace, { id, status, owner, file }: Task, trace: Trace): TaskState {
  const log = readLog(trace.record);
  const moves = movesIn(log);
  // A folder that was moved by hand has a status that the log does not explain.
  const last = moves.at(-1)?.to === status ? moves.at(-1) : undefined;
  const arrival = last && (moves.findLast(({ from, to }) => from !== to) ?? last);
  const isWhereItBegan = moves.length === 0 && (status === "new" || status === "doing");
  const moved = arrival?.time ?? (isWhereItBegan ? timeOfId(id) : undefined) ??
    (file && logStamp(new Date(file.modified)));
  const dates = { moved, updated: [moved, ...log.map(({ time }) => time)].filter(Boolean).sort().at(-1) };

  if (status === "done") {
    if (trace.cancelled !== undefined) return { ...dates, outcome: "cancelled", cancelReason: trace.cancelled };
    const isAccepted = arrival?.from === "review" && arrival.author !== owner;
    return { ...dates, outcome: "achieved", acceptedBy: isAccepted ? arrival.author : undefined };
  }
  if (status === "review") {
    return { ...dates, reviewer: trace.reviewer && (identify(profiles, trace.reviewer) ?? nameKey(trace.reviewer)) };
  }
  const back = moves.findLast(({ from, to }) => isHandedIn(from) || isHandedIn(to));
  // With no reason given, it is a return only if it was surely not the owner who took the task back.
  const isReturned = back?.from === "review" && !isHandedIn(back.to) &&
    (back.reason !== undefined || (back.author !== owner && !log.slice(back.index).some(isHandover)));
  return {
    ...dates,
    next: nextStep(trace, log),
    returned: isReturned && back.author !== undefined ? { by: back.author, reason: back.reason } : undefined,
    blocked: status === "blocked" ? last?.reason : undefined,
  };
}
