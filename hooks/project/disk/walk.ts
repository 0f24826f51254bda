import type { Disk } from "./disk.ts";
import type { Gaps } from "./gaps.ts";
import type { IgnoreList } from "./ignore_list.ts";
import { inParallel } from "./in_parallel.ts";
import { Unreadable } from "./unreadable.ts";

export const MAX_DEPTH = 64;

export interface FoundFile {
  path: string;
  size: number;
  modified: number;
}

export interface WalkOptions {
  gaps: Gaps;
  skip: IgnoreList;
  /** Keeps only files changed at or after this time. Default: all. */
  since?: number;
  /** Stops after looking at this many files and folders. Unlike a deadline, it ends at the same place each time. Default: no limit. */
  budget?: number;
}

export interface Walk {
  files: FoundFile[];
  /** False when the budget or the time ran out. */
  complete: boolean;
}

/** Lists the files below some folders, shallow ones first. It opens no file and follows no link. */
export async function walk(disk: Disk, folders: readonly string[], options: WalkOptions): Promise<Walk> {
  const { gaps, skip, since = -Infinity } = options;
  let budget = options.budget ?? Infinity;
  const files: FoundFile[] = [];
  const queue = [...folders];
  for (let next = 0; next < queue.length;) {
    if (gaps.isLate()) return { files, complete: false };
    const batch = queue.slice(next, next + 32);
    next += batch.length;
    const listings = await inParallel(batch, (folder) => gaps.attempt(() => listPaths(disk, folder)));
    const paths = listings.flatMap((listing) => listing ?? []).filter((path) => !skip(path));
    const affordable = paths.slice(0, budget);
    budget -= paths.length;
    for (const path of affordable) if (path.endsWith("/")) queue.push(path.slice(0, -1));
    const found = await statFiles(disk, affordable.filter((path) => !path.endsWith("/")), gaps);
    for (const file of found) if (file.modified >= since) files.push(file);
    if (budget < 0) return { files, complete: false };
  }
  return { files, complete: !gaps.isLate() };
}

/** Those of `paths` that are files, in the same order. */
export async function statFiles(disk: Disk, paths: readonly string[], gaps: Gaps): Promise<FoundFile[]> {
  const found = await inParallel(paths, async (path) => {
    const facts = gaps.isLate() ? undefined : await gaps.attempt(() => disk.stat(path));
    return facts && !facts.isDirectory ? { path, size: facts.size, modified: facts.modified } : undefined;
  });
  return found.filter((file) => file !== undefined);
}

export function newestFirst(a: FoundFile, b: FoundFile): number {
  return b.modified - a.modified;
}

async function listPaths(disk: Disk, folder: string): Promise<string[]> {
  if (folder.split("/").length > MAX_DEPTH) throw new Unreadable(folder, "too-deep");
  const prefix = folder === "" ? "" : `${folder}/`;
  const entries = (await disk.list(folder)).filter((entry) => !entry.isSymlink);
  return entries.map(({ name, isDirectory }) => isDirectory ? `${prefix}${name}/` : prefix + name);
}
