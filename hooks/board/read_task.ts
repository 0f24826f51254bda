import { isWithin } from "../lib/disk/paths.ts";
import { listFiles } from "../lib/disk/walk.ts";
import type { Mismatch } from "../project/checks/finding.ts";
import { followResults } from "../project/history/follow_results.ts";
import { timeOfId } from "../project/ids.ts";
import { displayName } from "../project/people/profile.ts";
import { readComments } from "../project/tasks/comments.ts";
import { waitsFor } from "../project/tasks/state.ts";
import type { Task } from "../project/tasks/tasks.ts";
import { type LogEntry, readLog, readMove } from "../project/tasks/work_log.ts";
import { taskJson } from "../project/views.ts";
import type { Workspace } from "../project/workspace.ts";
import type { Badge, BoardEvent, BoardTask, ChangedFile, ResultFile, TaskDetails } from "./board.ts";
import { findInsideRoot } from "./inside_root.ts";
import { boardMessages } from "./messages.ts";
import { standingOf } from "./standing.ts";

export const MAX_EVENTS = 200;
const FILES_OF_FOLDER = 50;

/** What was found about a task outside its own folder. */
interface Surroundings {
  mismatches: readonly Mismatch[];
  changes: ChangedFile[];
  details: TaskDetails | undefined;
}

export async function readTask(workspace: Workspace, task: Task, around: Surroundings): Promise<BoardTask> {
  const { trace } = task;
  const { details, changes } = around;
  const files = await readResults(workspace, task);
  const mismatches = around.mismatches.filter(({ paths }) => paths.some((path) => isWithin(task.path, path)));
  const standing = await standingOf(workspace, task, { files, hasMismatches: mismatches.length > 0, details });
  // Passed checks are good news only about work that is accepted.
  const toned = (badge: Badge): Badge =>
    badge.tone === "good" && standing?.tone !== "good" ? { ...badge, tone: "plain" } : badge;
  const waits = (person: string | undefined): boolean => waitsFor(workspace, task, person);
  return {
    ...taskJson(workspace, task, details?.proved),
    standing: standing ?? null,
    waits: waits(workspace.actor.name) ? "viewer" : waits(undefined) ? "others" : null,
    findings: details?.findings ?? [],
    criteria: trace?.criteria.map(({ text, checked }, i) => ({ text, checked: details?.met[i] ?? checked })) ?? [],
    plan: trace?.plan ?? [],
    log: trace?.record.entries(trace.record.section("log")).map(({ text }) => text) ?? [],
    events: await readEvents(workspace, task, details?.events ?? []),
    results: trace?.results ?? [],
    files,
    changes,
    trace: task.file?.text ?? null,
    mismatches: mismatches.map(({ id }) => id),
    badges: details?.badges.map(toned) ?? [],
    reason: details?.reason,
    card: details?.card,
  };
}

async function readResults(workspace: Workspace, task: Task): Promise<ResultFile[]> {
  const { disk, gaps, ignored } = workspace;
  const results = await gaps.attempt(() => followResults(workspace, task)) ?? [];
  return await Promise.all(results.map(async ({ written, path, deletedBy }): Promise<ResultFile> => {
    if (path === undefined) return { written, path: null, kind: deletedBy ? "deleted" : "missing", inside: [] };
    const found = await findInsideRoot(workspace, path);
    if (!found?.isDirectory) return { written, path, kind: found ? "file" : "outside", inside: [] };
    // Nobody who names a folder as a result means its `.env`.
    const skip = (file: string): boolean => ignored(file) || file.includes("/.", path.length);
    const inside = await listFiles(disk, [path], { gaps, skip, budget: FILES_OF_FOLDER });
    return { written, path, kind: "folder", inside: inside.sort().slice(0, FILES_OF_FOLDER) };
  }));
}

async function readEvents(workspace: Workspace, task: Task, added: readonly BoardEvent[]): Promise<BoardEvent[]> {
  const say = boardMessages.events;
  const name = (actor: string | undefined): string | undefined => actor && displayName(workspace.profiles, actor);
  const describe = (entry: LogEntry): BoardEvent => {
    const { time, author, text } = entry;
    const move = readMove(entry);
    if (move === undefined) return { time, author: name(author), text };
    const isCancelling = move.to === "done" && move.reason !== undefined && move.reason === task.trace?.cancelled;
    const label = isCancelling ? say.cancelled : say.moved({ ...move, reviewer: name(move.reviewer) });
    return { time, author: name(author), label, text: move.reason };
  };
  const created = timeOfId(task.id);
  const sources: BoardEvent[][] = [
    created === undefined ? [] : [{ time: created, label: say.created }],
    task.trace === undefined ? [] : readLog(task.trace.record, { keepLines: true }).slice(-MAX_EVENTS).map(describe),
    (await readComments(workspace, task)).map(({ time, author, text }) => (
      { time, author: name(author), label: say.comment, text }
    )),
    [...added],
  ];
  // An entry with no time stays after the one that was written before it.
  const placed = sources.flatMap((events) => {
    let at = created ?? "";
    return events.map((event) => ({ event, at: at = event.time ?? at }));
  });
  return placed.sort((a, b) => Number(a.at > b.at) - Number(a.at < b.at)).slice(-MAX_EVENTS).map(({ event }) => event);
}
