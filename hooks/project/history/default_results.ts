import { dirname } from "pathe";
import { isWithin } from "../../lib/disk/paths.ts";
import { PROJECT_FILE, WORK } from "../layout.ts";
import type { Result } from "../tasks/results.ts";
import type { Task } from "../tasks/tasks.ts";
import type { Workspace } from "../workspace.ts";
import { endsIn, followResults } from "./follow_results.ts";
import { changesOfTask, netChanges, type RecordedChange } from "./record.ts";

/** More files than this are named by their folders. */
const MAX_NAMED = 12;

/**
 * The results of a task that is handed in with none given: those that its trace names, and the files that it made or
 * edited. Empty if it only moved or deleted files; `undefined` if what the trace says should stand.
 */
export async function defaultResults(workspace: Workspace, task: Task): Promise<string[] | undefined> {
  const changes = netChanges((await changesOfTask(workspace, task)).filter(({ by }) => by === "agent"));
  const named = await followResults(workspace, task);
  const kept = named.flatMap(({ path }) => path ?? []);
  const wasDeleted = ({ written }: Result): boolean =>
    changes.some(({ kind, path }) => kind === "deleted" && endsIn(path, written));

  const written = changes.filter(hasNewContent).map(({ path }) => path);
  // Filling in the project's goal is a side effect of somebody's first task.
  const made = written.length > 1 ? written.filter((path) => path !== PROJECT_FILE) : written;
  const added: string[] = [];
  for (const path of made) {
    if (!kept.some((result) => isWithin(result, path)) && await workspace.disk.exists(path)) added.push(path);
  }
  if (added.length > 0) return [...kept, ...shorten(added)];
  if (named.some((result) => result.path === undefined && !wasDeleted(result))) return undefined;
  if (kept.length > 0) return kept.length < named.length || named.some(({ hasMoved }) => hasMoved) ? kept : undefined;
  return changes.length > 0 && written.length === 0 ? [] : undefined;
}

function hasNewContent({ kind, before, after }: RecordedChange): boolean {
  if (kind !== "moved") return kind !== "deleted";
  return before!.size !== after!.size || (!!before!.hash && !!after!.hash && before!.hash !== after!.hash);
}

function shorten(paths: readonly string[]): string[] {
  const isUsers = (folder: string): boolean => folder !== "." && !isWithin(WORK, folder);
  const named = new Set(paths.map((path) => paths.length > MAX_NAMED && isUsers(dirname(path)) ? dirname(path) : path));
  return [...named].sort().filter((path, _, all) => !all.some((top) => top !== path && isWithin(top, path)));
}
