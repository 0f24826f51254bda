import { inParallel } from "../../lib/disk/in_parallel.ts";
import { likelyOriginalOf, originalOf } from "../../lib/disk/litter.ts";
import { findMergeConflict } from "../../lib/markdown/lines.ts";
import { INBOX, PEOPLE, PROJECT_FILE, TRACE_FILE } from "../layout.ts";
import { projectMessages } from "../messages.ts";
import { authorInId, handleOfFile, identify } from "../people/profile.ts";
import { readMarker } from "../root/marker.ts";
import type { Task } from "../tasks/tasks.ts";
import type { Workspace } from "../workspace.ts";
import type { Finding } from "./finding.ts";
import { checkMessages } from "./messages.ts";

/** OneDrive's name for a copy. In a task's folder it can mean nothing else. */
const DEVICE_COPY = /^TRACE-[A-Z0-9-]{3,}\.md$/;

export function isTraceCopy(name: string): boolean {
  return name !== TRACE_FILE && name.startsWith("TRACE") &&
    (likelyOriginalOf(name) === TRACE_FILE || DEVICE_COPY.test(name));
}

/** The second versions of a trace that a sync client has left. A result such as `report (1).md` is its author's business. */
export async function findTraceCopies(task: Task, { disk, ignored }: Workspace): Promise<Finding[]> {
  const paths = (await disk.list(task.path)).filter(({ name }) => isTraceCopy(name))
    .map(({ name }) => `${task.path}/${name}`).filter((path) => !ignored(path));
  return paths.map((path) => conflictCopy(path, task.owner, task.trace ? undefined : TRACE_FILE));
}

/** Finds the conflict copies of `PROJECT.md`, profiles and candidates, and what a merge left in the first two. */
export async function findOtherConflicts({ disk, gaps, ignored, profiles }: Workspace): Promise<Finding[]> {
  const [top, people, inbox] = await Promise.all(["", PEOPLE, INBOX].map((folder) => disk.fileNames(folder)));
  const read = async (path: string): Promise<string> => (await gaps.attempt(() => disk.readText(path)))?.text ?? "";
  const ofProject = top!.filter((name) => name.startsWith("PROJECT")).map(async (name) => {
    if (name === PROJECT_FILE) return mergeConflicts(name, await read(name), undefined);
    // `PROJECT-PLAN.md` is named like a copy too, but has no marker.
    const isCopy = originalOf(name) === PROJECT_FILE ||
      (likelyOriginalOf(name) === PROJECT_FILE && readMarker(await read(name)).state !== "absent");
    return isCopy ? [conflictCopy(name, undefined)] : [];
  });
  const ofPeople = inParallel(people!.filter((name) => handleOfFile(name) !== undefined), async (name) => {
    const [path, original] = [`${PEOPLE}/${name}`, originalAmong(people!, name)];
    const owner = identify(profiles, handleOfFile(original ?? name)!);
    if (original === undefined) return mergeConflicts(path, await read(path), owner);
    return [conflictCopy(path, owner, people!.includes(original) ? undefined : original)];
  });
  // A copy that still ends in `.md` is read, and found, as a candidate.
  const ofCandidates = inbox!.filter((name) => !name.endsWith(".md") && originalOf(name)?.endsWith(".md"))
    .map((name) => {
      const original = originalOf(name)!;
      return conflictCopy(
        `${INBOX}/${name}`,
        authorInId(profiles, name),
        inbox!.includes(original) ? undefined : original,
      );
    });
  return [...await Promise.all(ofProject), ...await ofPeople, ofCandidates].flat()
    .filter(({ paths }) => !ignored(paths[0]!));
}

/** The file that `name` is a copy of. A number or a device's name marks a copy only beside its original. */
function originalAmong(names: readonly string[], name: string): string | undefined {
  const likely = likelyOriginalOf(name);
  return likely !== undefined && names.includes(likely) ? likely : originalOf(name);
}

/** `lost` is the name of the original, if only its copies are left. */
export function conflictCopy(path: string, owner: string | undefined, lost?: string): Finding {
  const wording = lost === undefined ? checkMessages.conflictCopy(path) : checkMessages.onlyCopies(path, lost);
  return { kind: "conflict-copy", paths: [path], owner, ...wording };
}

/** A finding if Git has left both sides of a merge in a record. */
export function mergeConflicts(path: string, text: string, owner: string | undefined): Finding[] {
  const line = findMergeConflict(text);
  if (line === undefined) return [];
  const [message, fix] = [projectMessages.mergeConflict(path, line), projectMessages.mergeConflictFix];
  return [{ kind: "merge-conflict", paths: [path], owner, message, fix }];
}
