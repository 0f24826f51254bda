// Turns the project's records into what a search ranks. Nothing is kept between searches.
import { inParallel } from "../../lib/disk/in_parallel.ts";
import { Unreadable } from "../../lib/disk/unreadable.ts";
import { listFiles } from "../../lib/disk/walk.ts";
import { readListItem, splitLines } from "../../lib/markdown/lines.ts";
import type { Searchable } from "../../lib/ranking.ts";
import type { RecordedChange } from "../history/record.ts";
import { logStamp, nameKey, timeOfId } from "../ids.ts";
import { idsIn } from "../knowledge/candidate.ts";
import { type Fact, isCurrent, listFactFiles, readFacts } from "../knowledge/facts.ts";
import { INBOX, RETIRED } from "../layout.ts";
import { isLeftover } from "../tasks/find_task.ts";
import { tracePath } from "../tasks/task_folder.ts";
import type { Trace } from "../tasks/trace.ts";
import type { Workspace } from "../workspace.ts";
import { skimTrace } from "./skim_trace.ts";

/** A fact, a task, or one passage of a record. */
export interface Entry extends Searchable {
  kind: "task" | "fact" | "record";
  id: string;
  path: string;
  title: string;
  current: boolean;
  /** Local, as in `2026-12-25 10:15`. */
  time: string;
  /** Where a fact came from. */
  source?: string;
  /** What is shown when the words were found in the heading. */
  summary: string;
  fact?: Fact;
}

/** A table of contents only repeats the records, and a README explains the folder. */
const RECORD_OR_FOLDER = /(?:\/|(?<!\/readme|\/index)\.(?:md|txt))$/i;

/** Every fact, and the passages of the other text in `folders`. A file in the inbox that states no fact is a gap. */
export async function readKnowledge(workspace: Workspace, folders: readonly string[]): Promise<Entry[]> {
  const { disk, gaps } = workspace;
  const files = await listFactFiles(workspace);
  const facts = await readFacts(workspace, files);
  const taken = new Set([...facts, ...gaps.unread].map(({ path }) => path));
  const damaged = files.map(({ path }) => path).filter((path) => path.startsWith(INBOX) && !taken.has(path));
  for (const path of damaged) gaps.add(new Unreadable(path, "not-a-record"));

  const skip = (path: string): boolean =>
    [`${INBOX}/`, `${RETIRED}/`].includes(path) || taken.has(path) || !RECORD_OR_FOLDER.test(path) ||
    workspace.ignored(path);
  const paths = await listFiles(disk, folders, { gaps, skip });
  const outdated = new Set(facts.filter((fact) => !isCurrent(fact)).map(({ id }) => nameKey(id)));
  const records = await inParallel([...paths, ...damaged], async (path) => {
    const file = await gaps.attempt(() => disk.readText(path));
    return file === undefined ? [] : recordEntries(path, file, outdated);
  });
  return [...records.flat(), ...facts.map(factEntry)];
}

/**
 * Every task, oldest first. `details` gives more to search, from the text of its trace.
 * A trace that names neither title nor goal is a gap.
 */
export async function readTasks(
  workspace: Workspace,
  details: (id: string, trace: string) => string,
): Promise<Entry[]> {
  const { disk, tasks, gaps } = workspace;
  const folders = (await tasks.folders()).sort((a, b) => a.id < b.id ? -1 : 1);
  const entries = await inParallel(folders, (folder) =>
    gaps.attempt(async (): Promise<Entry | undefined> => {
      const { id, path } = folder;
      const file = await disk.readText(tracePath(folder));
      const about: Partial<Trace> | undefined = skimTrace(file?.text ?? "") ?? (await tasks.peek(folder)).trace;
      const { goal = "", title = goal, cancelled } = about ?? {};
      if (title === "") {
        if (await isLeftover(workspace, await tasks.peek(folder))) return undefined;
        throw new Unreadable(tracePath(folder), "not-a-record");
      }
      // The listing is older than the move of a task that this command has just started.
      if (file === undefined) return undefined;
      const time = timeOfId(id) ?? logStamp(new Date(file.modified));
      const text = { title, summary: goal, heading: title, body: `${goal}\n${details(id, file.text)}` };
      return { kind: "task", id, path, current: cancelled === undefined, time, ...text };
    }));
  return entries.filter((entry) => entry !== undefined);
}

/** A change that no task accounts for stands for itself. */
export function changeEntry({ path, from, time }: RecordedChange): Entry {
  const names = from === undefined ? path : `${from} → ${path}`;
  const shown = { title: path, summary: names, time: logStamp(new Date(time)) };
  return { kind: "record", id: path, path, current: true, ...shown, heading: "", body: names };
}

function factEntry(fact: Fact): Entry {
  const { id, path, text, time, source, basis = "" } = fact;
  const current = isCurrent(fact);
  return {
    kind: "fact",
    id,
    path,
    title: text,
    current,
    time,
    source,
    summary: text,
    heading: text,
    body: basis,
    fact,
  };
}

/** A record may hold hundreds of facts, so each list item, table row and paragraph is ranked on its own. */
function recordEntries(path: string, file: { text: string; modified: number }, outdated: Set<string>): Entry[] {
  const id = path.replace(/^.*\/|\.\w+$/g, "");
  const passages: { text: string; section: string }[] = [];
  let title: string | undefined;
  let [section, isOpen] = ["", false];
  for (const { text } of splitLines(file.text)) {
    const heading = /^\s*#+\s+(.*)/.exec(text)?.[1];
    const item = readListItem(text)?.text ?? /^\s*\|(.*)\|\s*$/.exec(text)?.[1];
    const hasWords = heading === undefined && /[\p{L}\p{N}]/u.test(text) && !text.trimStart().startsWith("<!--");
    if (heading !== undefined) [title, section] = [title ?? heading, heading];
    else if (hasWords && isOpen && item === undefined) passages.at(-1)!.text += ` ${text.trim()}`;
    else if (hasWords) passages.push({ text: (item ?? text).trim(), section });
    isOpen = hasWords;
  }
  const record = { kind: "record", id, path, title: title ?? id, time: logStamp(new Date(file.modified)) } as const;
  return passages.map(({ text, section }) => {
    const cited = idsIn(text).map(nameKey);
    const current = cited.length === 0 || !cited.every((id) => outdated.has(id));
    return { ...record, current, summary: text, heading: text, body: `${id} ${title ?? ""} ${section}` };
  });
}
