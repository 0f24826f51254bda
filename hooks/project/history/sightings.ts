import { basename } from "pathe";
import { isWithin, pathFrom } from "../../lib/disk/paths.ts";
import { oncePer } from "../../lib/once_per.ts";
import { nameKey } from "../ids.ts";
import { placeOf, signOf, type Version } from "./listing.ts";
import type { RecordedChange } from "./record.ts";

/** The last recorded change of each file in a folder, by the path that it had there. A single file's is `""`. */
export type Sightings = ReadonlyMap<string, RecordedChange>;

/** What a file may be known by. A person's move is in no record, so its place is not enough. */
interface Marks {
  place: string;
  nameAndVersion: string;
  version: string;
}

/**
 * Follows a task's files at or below `homes` through a list of changes. A new file in an old one's place takes over if
 * that task put it there. Anybody else's is a stranger.
 */
export function lastSightings(task: string, homes: readonly string[], changes: readonly RecordedChange[]): Sightings {
  const tops = homes.map(keyOf);
  const atHome = (marks: Marks | undefined): string | undefined => {
    const top = marks && tops.find((top) => isWithin(top, marks.place));
    return top === undefined ? undefined : pathFrom(top, marks!.place);
  };
  const sightings = new Map<string, RecordedChange>();
  const marked = new Map<string, { inside: string; change: RecordedChange }>();
  const recognise = (mark: string): string | undefined => {
    const seen = marked.get(mark);
    return seen && sightings.get(seen.inside) === seen.change ? seen.inside : undefined;
  };
  const strangers = new Set<string | undefined>();
  for (const change of changes) {
    const { was, is } = marksOf(change);
    const known = was && (recognise(was.place) ?? recognise(was.nameAndVersion) ?? recognise(was.version));
    const left = atHome(was);
    // The task may name a file that it did not change itself.
    const isFirstSeen = left !== undefined && !sightings.has(left) && !strangers.has(left);
    const inside = change.task === task ? atHome(is) ?? left ?? known : known ?? (isFirstSeen ? left : undefined);
    if (inside === undefined) {
      strangers.add(atHome(is));
      if (is !== undefined) marked.delete(is.place);
      continue;
    }
    // A file that is renamed within its folder is still one file.
    if (known !== undefined) sightings.delete(known);
    sightings.set(inside, change);
    if (is === undefined) continue;
    // A folder's files often share a version, so theirs counts only with the name.
    for (const mark of [is.place, inside === "" ? is.version : is.nameAndVersion]) marked.set(mark, { inside, change });
  }
  return sightings;
}

/** Each lost result goes through all the changes, so these are worked out once. */
const marksOf = oncePer(({ path, from = path, before, after }: RecordedChange): { was?: Marks; is?: Marks } => {
  const mark = (path: string, version: Version | undefined): Marks | undefined =>
    version && { place: keyOf(path), nameAndVersion: `${basename(path)} ${signOf(version)}`, version: signOf(version) };
  return { was: mark(from, before), is: mark(path, after) };
});

function keyOf(path: string): string {
  return nameKey(placeOf(path));
}
