import { basename, extname } from "pathe";
import type { Disk } from "../../lib/disk/disk.ts";
import { hasDeadline } from "../../lib/disk/time_limit.ts";
import { type FoundFile, walk } from "../../lib/disk/walk.ts";
import { oncePer } from "../../lib/once_per.ts";
import { Gaps } from "../gaps.ts";
import { nameKey, timeOfId } from "../ids.ts";
import { KNOWLEDGE, PEOPLE, WORK } from "../layout.ts";
import { findResults, type Result } from "../tasks/results.ts";
import { OPEN_STATUSES } from "../tasks/task_folder.ts";
import type { Task } from "../tasks/tasks.ts";
import { movesIn, readLog } from "../tasks/work_log.ts";
import type { Workspace } from "../workspace.ts";
import { signOf } from "./listing.ts";
import { changesOfProject, changesOfTask, readChanges, type RecordedChange } from "./record.ts";
import { lastSightings, type Sightings } from "./sightings.ts";

export interface FollowedResult extends Result {
  hasMoved?: true;
  /** It was not found, but may lie in a part of the project that an event has no time to see. */
  isUnsure?: boolean;
  /** An event saw a file that may be it, edited and renamed. That is a guess, so commands still report the loss. */
  mayBeRenamed?: boolean;
  /** The task that deleted it after its own was finished. */
  deletedBy?: string;
}

interface UsersFiles {
  /** Each with the {@link nameKey} of its path. */
  files: readonly (FoundFile & { key: string })[];
  /** Whether `files` has them all. */
  complete: boolean;
  /** `files`, by {@link signOf}. */
  alike: ReadonlyMap<string, readonly FoundFile[]>;
}

/** How much of the project an event searches for a result that has moved. A command searches all of it. */
const ENTRIES_TO_SEE = 2000;
const RECORDS_TO_SEE = 20;
const CLAIMS_TO_SEE = 50;
const RECORD_FOLDERS = new Set([WORK, KNOWLEDGE, PEOPLE].map((folder) => `${folder}/`));

const unrecorded = new WeakMap<Disk, readonly RecordedChange[]>();

/** `Stop` checks results before it records its turn, whose changes may be what became of one. */
export function allowForUnrecorded({ disk }: Workspace, changes: readonly RecordedChange[]): void {
  unrecorded.set(disk, changes);
}

/** A task's results, with those that somebody has moved or renamed found again. The trace is left as it is. */
export async function followResults(workspace: Workspace, task: Task): Promise<FollowedResult[]> {
  const results = await findResults(workspace, task);
  if (results.every(({ path }) => path !== undefined)) return results;
  // On a remote drive an event has no time to search. A finished task's result is the one likely to have been filed away.
  if (hasDeadline() && workspace.disk.isRemote) {
    return results.map((result) => ({ ...result, isUnsure: task.status === "done" }));
  }
  const [own, around] = await Promise.all([changesOfTask(workspace, task), readUsersFiles(workspace)]);
  return await Promise.all(
    results.map(async (result): Promise<FollowedResult> =>
      result.path !== undefined ? result : { ...result, ...await search(workspace, task, result.written, own, around) }
    ),
  );
}

/** Tries the surest and cheapest way first: the task's own record, then everybody's, then the name. */
async function search(
  workspace: Workspace,
  task: Task,
  written: string,
  own: readonly RecordedChange[],
  around: UsersFiles,
): Promise<Partial<FollowedResult>> {
  const name = written.replaceAll("\\", "/").replace(/(?<=.)\/$/, "");
  const mention = own.flatMap(({ path, from = path }) => [from, path]).findLast((path) => endsIn(path, name));
  const homes = [mention ?? name, `${task.path}/${name}`];
  const untouched = await findBySightings(workspace, lastSightings(task.id, homes, own), around);
  if (untouched !== undefined) return { path: untouched, hasMoved: true };

  const sightings = lastSightings(task.id, homes, await withLaterChanges(workspace, task, own));
  const followed = await findBySightings(workspace, sightings, around);
  if (followed !== undefined) return { path: followed, hasMoved: true };
  const [isSettled, isUnsure] = [isLeftBehind(workspace, task), !around.complete];
  const deletedBy = isSettled ? findDeleter(task, sightings) : undefined;
  if (deletedBy !== undefined) return { isUnsure, deletedBy };

  const similar = withSimilarName(task, basename(name), around);
  const named = await findByName(workspace, task, basename(name), similar);
  if (named !== undefined) return { path: named, hasMoved: true };
  const mayBeRenamed = isSettled && hasDeadline() &&
    similar.some((path) => isLongerName(basename(path), basename(name)));
  return { isUnsure, mayBeRenamed };
}

/** The task's own changes, and those of others since it began. */
async function withLaterChanges(
  workspace: Workspace,
  task: Task,
  own: readonly RecordedChange[],
): Promise<RecordedChange[]> {
  const begun = new Date(startOf(task)).toISOString();
  const later = (await readRecord(workspace))
    .filter((change) => change.task !== task.id && change.time >= begun);
  return [...own, ...later, ...unrecorded.get(workspace.disk) ?? []]
    .sort((a, b) => Number(a.time > b.time) - Number(a.time < b.time));
}

/** Whether a path from the root ends in a name, which may be given from a task's folder. */
export function endsIn(path: string, name: string): boolean {
  return nameKey(`/${path}`).endsWith(nameKey(`/${name}`));
}

/** A file is where the record left it, or has kept its size and time. A folder is where most of its files are. */
async function findBySightings(
  { disk }: Workspace,
  sightings: Sightings,
  { alike }: UsersFiles,
): Promise<string | undefined> {
  const places: string[] = [];
  for (const [inside, { path: recorded, before, after }] of sightings) {
    const same = alike.get(signOf(after ?? before!)) ?? [];
    const found = only(same) ?? only(same.filter(({ path }) => endsIn(path, inside || basename(recorded))));
    const path = after !== undefined && await disk.exists(recorded) ? recorded : found?.path;
    if (path === undefined) continue;
    if (inside === "") return path;
    if (endsIn(path, inside)) places.push(path.split("/").slice(0, -inside.split("/").length).join("/"));
  }
  const most = Map.groupBy(places, (place) => place).values().find(({ length }) => length > sightings.size / 2);
  return most?.[0] || undefined;
}

/** Clearing away a finished task's result is work like any other, and the task that did it answers for it. */
function findDeleter({ id }: Task, sightings: Sightings): string | undefined {
  const last = [...sightings.values()];
  const isClearedAway = last.every(({ kind, by, task = id }) => kind === "deleted" && by === "agent" && task !== id);
  return isClearedAway ? last.at(-1)?.task : undefined;
}

/** Whether a result no longer proves anything: `tfw` saw it when the task was finished, and it is no card of Verified. */
function isLeftBehind({ project }: Workspace, { status, file, trace }: Task): boolean {
  // A task that is only being finished has no file yet.
  if (status !== "done" || file === undefined || project.extension !== undefined) return false;
  return movesIn(readLog(trace!.record)).at(-1)?.to === "done";
}

/** The paths that hold this name, less its extension. A file that is older than the task is a namesake. */
function withSimilarName(task: Task, name: string, { files }: UsersFiles): string[] {
  const [begun, stem] = [startOf(task), nameKey(basename(name, extname(name)))];
  return files.filter(({ key, modified }) => modified >= begun && key.includes(stem)).map(({ path }) => path);
}

/** The one file or folder of this name in `paths`, unless it is another task's. */
async function findByName(
  { tasks }: Workspace,
  task: Task,
  name: string,
  paths: readonly string[],
): Promise<string | undefined> {
  const places = new Set(paths.flatMap((path) => {
    const parts = path.split("/");
    const depth = parts.findLastIndex((part) => nameKey(part) === nameKey(name)) + 1;
    return depth === 0 ? [] : parts.slice(0, depth).join("/");
  }));
  if (places.size === 0) return undefined;
  const others = [...await tasks.open(), ...await tasks.recentlyDoneAmongNewest(CLAIMS_TO_SEE)];
  const claimed = others.flatMap(({ id, trace }) => id === task.id ? [] : trace?.results ?? []).join("\n");
  return only([...places].filter((path) => !path.includes("/") || !claimed.includes(path)));
}

/** As `Letter final.docx` is of `Letter.docx`. */
function isLongerName(longer: string, name: string): boolean {
  const type = extname(name);
  return longer.length > name.length && extname(longer) === type &&
    nameKey(longer).includes(nameKey(basename(name, type)));
}

function startOf({ id }: Task): number {
  return new Date(timeOfId(id) ?? 0).getTime();
}

function only<T>(items: readonly T[]): T | undefined {
  return items.length === 1 ? items[0] : undefined;
}

// Every task with a lost result asks, so the project is read once. What cannot be read is not reported.

const readUsersFiles = oncePer(async ({ disk, ignored }: Workspace): Promise<UsersFiles> => {
  const budget = hasDeadline() ? ENTRIES_TO_SEE : Infinity;
  const skip = (path: string): boolean => ignored(path) || RECORD_FOLDERS.has(path);
  const { files, complete } = await walk(disk, [""], { gaps: new Gaps(), skip, budget });
  return {
    files: files.map((file) => ({ ...file, key: nameKey(file.path) })),
    complete,
    alike: Map.groupBy(files, signOf),
  };
});

const readRecord = oncePer(async (workspace: Workspace): Promise<RecordedChange[]> => {
  const quiet = { ...workspace, gaps: new Gaps() };
  if (!hasDeadline()) return changesOfProject(quiet);
  const { tasks } = workspace;
  const folders = [...await tasks.folders(OPEN_STATUSES), ...await tasks.recentlyDoneFolders(RECORDS_TO_SEE, 0)];
  return readChanges(quiet, [WORK, ...folders.map(({ path }) => path)]);
});
