import { Disk } from "../../lib/disk/disk.ts";
import { isLitter, originalOf } from "../../lib/disk/litter.ts";
import { ancestorsOf, pathFrom, realPath } from "../../lib/disk/paths.ts";
import { Unreadable } from "../../lib/disk/unreadable.ts";
import { type Language, language } from "../../lib/language.ts";
import { Refusal } from "../../lib/refusal.ts";
import { Gaps } from "../gaps.ts";
import { PROJECT_FILE } from "../layout.ts";
import { type Edition, type Marker, readMarker } from "./marker.ts";
import { rootMessages } from "./messages.ts";
import { hasLightContract, refuseUnfinishedMigration } from "./migration.ts";
import { isInOwnWorktree } from "./repository.ts";

/** A project's folder, and what its `PROJECT.md` says. */
export interface Root {
  /** A real path with forward slashes. */
  root: string;
  edition: Exclude<Edition, "Light">;
  language: Language;
  goal: string | undefined;
}

interface MarkedFolder {
  folder: string;
  marker: Exclude<Marker, { state: "absent" }>;
}

/**
 * Finds the one project that contains `start`, with no help from Git. Anything doubtful is refused.
 * `installedAt` is the folder whose shim is running: it may write nowhere else, so it must be the root.
 */
export async function findProject(start: string, installedAt?: string): Promise<Root> {
  const [from, home] = await Promise.all([realPath(start), installedAt && realPath(installedAt)]);
  const above = await findMarkedFolders(home && pathFrom(home, from) === undefined ? home : from, home);
  const marked = above.length > 1 ? await inOneCheckout(above, home ?? from) : above;
  if (marked.length > 1) throw new Refusal("two-roots", rootMessages.twoRoots(marked.map(({ folder }) => folder)));
  if (marked[0] === undefined || (home && marked[0].folder !== home)) {
    const disk = new Disk(home ?? from);
    // A migration writes the marker late.
    await refuseUnfinishedMigration(disk);
    throw new Refusal("no-root", await whyNoMarker(disk, marked[0]?.folder));
  }

  const { folder: root, marker } = marked[0];
  refuseDoubtfulMarker(marker);
  const disk = new Disk(root);
  const [light, full] = await Promise.all([
    hasLightContract(disk),
    hasFullContract(disk),
    refuseUnfinishedMigration(disk),
  ]);
  if (marker.edition === "Light" || light) throw new Refusal("two-contracts", rootMessages.lightContract);
  if (full) throw new Refusal("two-contracts", rootMessages.fullContract);
  return { root, edition: marker.edition, language: marker.language ?? language, goal: marker.goal };
}

/** A worktree inside a project has a copy of its marker, and is a project of its own. */
async function inOneCheckout(marked: readonly MarkedFolder[], place: string): Promise<MarkedFolder[]> {
  const isApart = await Promise.all(
    marked.map(async ({ folder }) => await isInOwnWorktree(place, folder) || await isInOwnWorktree(folder, place)),
  );
  return marked.filter((_, i) => !isApart[i]);
}

/** `elsewhere` is a folder above or below that does have a marker. */
async function whyNoMarker(disk: Disk, elsewhere: string | undefined): Promise<string> {
  if (elsewhere !== undefined && !await isInOwnWorktree(disk.root, elsewhere)) {
    return rootMessages.markerElsewhere(elsewhere, disk.root);
  }
  if (await disk.exists(PROJECT_FILE)) return rootMessages.noMarker(disk.root);
  return await whereProjectFileWent(disk) ?? rootMessages.noFile(disk.root);
}

/** For a root with no `PROJECT.md`: says so if its content is still there under another name. */
export async function whereProjectFileWent(disk: Disk): Promise<string | undefined> {
  const files = await disk.fileNames("");
  if (files.includes(`.${PROJECT_FILE}.icloud`)) return rootMessages.notDownloaded;
  // A sync client may rename both versions, and renaming one of them back would lose the other's edits.
  const copies = files.filter((name) => originalOf(name) === PROJECT_FILE);
  if (copies.length > 1) return rootMessages.onlyCopies(copies);
  for (const name of files.filter((name) => /project/i.test(name))) {
    const marker = await new Gaps().attempt(() => markerIn(disk, name));
    if (marker !== undefined && marker.state !== "absent") return rootMessages.renamed(name);
  }
  return undefined;
}

/** What a folder's `PROJECT.md`, or the file at `path`, says about the contract there. */
export async function markerIn(disk: Disk, path: string = PROJECT_FILE): Promise<Marker> {
  return readMarker((await disk.readText(path))?.text ?? "");
}

export function refuseDoubtfulMarker(marker: Marker): asserts marker is Marker & { state: "absent" | "present" } {
  if (marker.state === "ambiguous") throw new Refusal("two-markers", rootMessages.twoValues(marker.values));
  if (marker.state === "unknown") {
    throw new Refusal("unknown-edition", rootMessages.unknown(marker.edition, marker.version));
  }
}

/**
 * Every folder from `start` (a real path) upwards whose `PROJECT.md` names an edition, nearest first.
 * A file that cannot be read is an error only in the `expected` folder: elsewhere it is somebody else's.
 */
export async function findMarkedFolders(start: string, expected: string = start): Promise<MarkedFolder[]> {
  const folders = [start, ...ancestorsOf(start)];
  const marked = await Promise.all(folders.map(async (folder): Promise<MarkedFolder[]> => {
    try {
      const marker = await markerIn(new Disk(folder));
      return marker.state === "absent" ? [] : [{ folder, marker }];
    } catch (error) {
      if (error instanceof Unreadable && folder !== expected) return [];
      throw error;
    }
  }));
  return marked.flat();
}

/** Whether a folder holds the full TFW framework, which keeps its rules in `.tfw/`. An empty folder is a leftover. */
export async function hasFullContract(disk: Disk): Promise<boolean> {
  return (await disk.list(".tfw")).some(({ name }) => !isLitter(name));
}
