import { basename } from "pathe";
import type { FileFacts } from "../../lib/disk/disk.ts";
import { inParallel } from "../../lib/disk/in_parallel.ts";
import { folderOf } from "../../lib/disk/paths.ts";
import { isOutOfTime, withTimeLimit } from "../../lib/disk/time_limit.ts";
import { type FoundFile, listPaths, statEach } from "../../lib/disk/walk.ts";
import { Gaps } from "../gaps.ts";
import {
  CONSENTS,
  INBOX,
  isChangeRecord,
  isCommentFile,
  MISMATCHES,
  PEOPLE,
  RETIRED,
  TRACE_FILE,
  WORK,
} from "../layout.ts";
import { ARCHIVE, JOURNAL } from "../root/migration.ts";
import { pathInTask, STATUSES } from "../tasks/task_folder.ts";
import type { Project, Workspace } from "../workspace.ts";

/** A file as it was at one moment. */
export interface Version {
  size: number;
  modified: number;
  /** SHA-256. Absent if the file was not read, or holds a secret. */
  hash?: string;
}

export interface Listing {
  files: FoundFile[];
  /** The folders and files that were not seen. Nothing is concluded about what lies there. */
  missed: string[];
}

export interface Difference {
  kind: "added" | "modified" | "deleted" | "moved";
  path: string;
  /** Where a moved file was. */
  from?: string;
  before?: Version;
  after?: Version;
}

interface ListingOptions {
  /** Folders to list before the root. Default: none. */
  first?: readonly string[];
  /** Default: one second. */
  limitMs?: number;
  /** No more folders are listed after this many files. Default: no limit. */
  maxFiles?: number;
  /** Is told all that is known of each file, in the order of the listing. */
  onFile?(facts: FileFacts): void;
  /** Is told that a link was left out. */
  onLink?(): void;
}

const FOLDERS_AT_ONCE = 32;
const RECORD_PLACES: readonly string[] = [PEOPLE, INBOX, RETIRED, MISMATCHES, CONSENTS, ARCHIVE, JOURNAL];
const RECORD_PLACE = new RegExp(`^(?:${RECORD_PLACES.join("|").replaceAll(".", "\\.")})(?:/|$)`);
const STATUS_FOLDER = new RegExp(`^${WORK}/(?:${STATUSES.join("|")})/(?=[^/])`);

/** The project's files with their sizes and times, nearest first. It opens no file and follows no link. */
export async function listProject(
  workspace: Pick<Workspace, "disk" | "ignored">,
  options?: ListingOptions,
): Promise<Listing> {
  const files: FoundFile[] = [];
  return { files, missed: await visitFiles(workspace, (file) => files.push(file), options) };
}

/** Like {@link listProject}, but keeps nothing. Gives what it missed. */
export function visitFiles(
  { disk, ignored }: Pick<Workspace, "disk" | "ignored">,
  visit: (file: FoundFile) => void,
  { first = [], limitMs = 1000, maxFiles = Infinity, onFile, onLink }: ListingOptions = {},
): Promise<string[]> {
  const gaps = new Gaps();
  const missed: string[] = [];
  const queued = new Set([...first, ""]);
  const queue = [...queued];

  const listNext = async (folders: readonly string[]): Promise<void> => {
    const contents = await inParallel(
      folders,
      (folder) => gaps.attempt(() => listPaths(disk, folder, folder === "", onLink)),
    );
    const paths: string[] = [];
    for (const [index, inside] of contents.entries()) {
      if (inside === undefined) missed.push(folders[index]!);
      for (const path of inside ?? []) {
        if (ignored(path)) continue;
        if (!path.endsWith("/")) paths.push(path);
        else if (!queued.has(path.slice(0, -1))) queue.push(path.slice(0, -1));
      }
    }
    maxFiles -= paths.length;
    const seen = new Uint8Array(paths.length);
    await statEach(disk, paths, gaps, (facts, index) => {
      seen[index] = 1;
      if (facts !== undefined) onFile?.(facts);
      if (facts !== undefined) visit({ path: paths[index]!, size: facts.size, modified: facts.modified });
    });
    for (const [index, path] of paths.entries()) if (!seen[index]) missed.push(path);
  };
  return withTimeLimit({ deadline: performance.now() + limitMs }, async () => {
    while (queue.length > 0 && maxFiles > 0 && !isOutOfTime()) await listNext(queue.splice(0, FOLDERS_AT_ONCE));
    return missed.concat(queue);
  });
}

/** Whether a file is somebody's work, and so has a history. TFW's own records have none. */
export function isTracked({ ignored, project }: Pick<Workspace, "ignored" | "project">, path: string): boolean {
  return !isRecord(project, path) && !ignored(path);
}

export function isRecord(project: Project, path: string): boolean {
  const inTask = pathInTask(path);
  const isAssisteds = inTask === "" ? RECORD_PLACE.test(path) : inTask === TRACE_FILE || isCommentFile(inTask);
  return isAssisteds || (path.endsWith(".ndjson") && isChangeRecord(path)) ||
    project.extension?.isRecord(path) === true;
}

/** What tells one file from another. A task's file stays the same file when the task changes its status. */
export function placeOf(path: string): string {
  return path.startsWith(WORK) ? path.replace(STATUS_FOLDER, `${WORK}/*/`) : path;
}

/** Whether a listing can say that a path is absent. */
export function coverageOf({ missed }: Pick<Listing, "missed">): (path: string) => boolean {
  // A task may have moved into a status folder that was not listed.
  const places = new Set(missed.map((path) => placeOf(path.replace(/^work\/[a-z]+$/, `${WORK}/*`))).concat(missed));
  const isMissed = (path: string): boolean => places.has(path) || (path !== "" && isMissed(folderOf(path)));
  return (path) => places.size === 0 || !(isMissed(path) || isMissed(placeOf(path)));
}

export function isSameVersion(a: Version | undefined, b: Version | undefined): boolean {
  if (a === undefined || b === undefined) return a === b;
  return a.hash && b.hash ? a.hash === b.hash : a.size === b.size && a.modified === b.modified;
}

/** Moving or renaming a file keeps its size and its time. */
export function signOf({ size, modified }: Version): string {
  return `${size} ${modified}`;
}

export function versionOf({ size, modified }: Version): Version {
  return { size, modified };
}

export function differenceOf(path: string, before: Version | undefined, after: Version | undefined): Difference {
  return { kind: before === undefined ? "added" : after === undefined ? "deleted" : "modified", path, before, after };
}

/** What differs between two listings. A move is a deletion and an addition. */
export function compareByPath(before: Listing, after: Listing): Difference[] {
  const [wasCovered, isCovered] = [coverageOf(before), coverageOf(after)];
  const differences: Difference[] = [];
  const compare = (old: FoundFile | undefined, file: FoundFile): void => {
    if (old === undefined ? !wasCovered(file.path) : isSameVersion(old, file)) return;
    differences.push(differenceOf(file.path, old && versionOf(old), versionOf(file)));
  };
  const [left, arrived] = pairUp(before.files, after.files, compare);
  const gone = new Map(left.map((file) => [placeOf(file.path), file]));
  for (const file of arrived) {
    compare(gone.get(placeOf(file.path)), file);
    gone.delete(placeOf(file.path));
  }
  for (const old of gone.values()) {
    if (isCovered(old.path)) differences.push(differenceOf(old.path, versionOf(old), undefined));
  }
  return differences;
}

/**
 * Hands `visit` the two files of each path that is in both lists, and gives the rest of each list. Two listings are in
 * nearly the same order, so only the files that are out of step are looked up by path.
 */
function pairUp(
  before: readonly FoundFile[],
  after: readonly FoundFile[],
  visit: (old: FoundFile, file: FoundFile) => void,
): [FoundFile[], FoundFile[]] {
  const [left, arrived] = [new Map<string, FoundFile>(), new Map<string, FoundFile>()];
  for (let i = 0, j = 0; i < before.length || j < after.length;) {
    const old = before[i];
    const file = after[j];
    if (old?.path === file?.path) visit(before[i++]!, after[j++]!);
    else if (file !== undefined && left.has(file.path)) {
      visit(left.get(file.path)!, after[j++]!);
      left.delete(file.path);
    } else if (old !== undefined && arrived.has(old.path)) {
      visit(before[i++]!, arrived.get(old.path)!);
      arrived.delete(old.path);
    } else {
      if (old !== undefined) left.set(old.path, before[i++]!);
      if (file !== undefined) arrived.set(file.path, after[j++]!);
    }
  }
  return [[...left.values()], [...arrived.values()]];
}

/**
 * For each addition that is really a move, its deletion. Files from one archive share a size and a time, so only an
 * unambiguous pair counts: taking back a wrong one would swap two files' names.
 */
export function findMoves<D extends Difference>(differences: readonly D[]): Map<D, D> {
  const moves = new Map<D, D>();
  const free = new Set(differences.filter(({ kind }) => kind === "added" || kind === "deleted"));
  const signs: ((version: Version, path: string) => string | undefined)[] = [
    (version, path) => `${signOf(version)} ${basename(path)}`,
    signOf,
    ({ size, hash }) => size > 0 ? hash : undefined,
  ];
  for (const read of signs) {
    for (const [sign, alike] of Map.groupBy(free, ({ before, after, path }) => read((before ?? after)!, path))) {
      const [added, deleted] = alike.toSorted((a, b) => a.kind < b.kind ? -1 : 1);
      const isPair = sign !== undefined && alike.length === 2 && added!.kind !== deleted!.kind;
      if (!isPair || added!.path === deleted!.path || !isSameVersion(deleted!.before, added!.after)) continue;
      moves.set(added!, deleted!);
      alike.forEach((difference) => free.delete(difference));
    }
  }
  return moves;
}
