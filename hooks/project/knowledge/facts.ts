import { inParallel } from "../../lib/disk/in_parallel.ts";
import { originalOf } from "../../lib/disk/litter.ts";
import { MarkdownRecord } from "../../lib/markdown/record.ts";
import { isUnfilled } from "../../lib/markdown/user_text.ts";
import { logStamp, nameKey, timeOfId } from "../ids.ts";
import { INBOX, RECORDS, RETIRED } from "../layout.ts";
import type { Workspace } from "../workspace.ts";
import { CANDIDATE_FORMAT, type CandidateField, idsIn, listNotes } from "./candidate.ts";

/** What a fact's file says, and what the other files say about it. */
export interface Fact {
  id: string;
  path: string;
  text: string;
  basis: string | undefined;
  source: string | undefined;
  author: string | undefined;
  /** Local, as in `2026-12-25 10:15`. */
  time: string;
  replaces: string[];
  replacedBy: Fact[];
  /** The file that retires it. */
  retiredIn: string | undefined;
  /** Whether a file is named as its replacement but is damaged, or not downloaded yet. */
  hasUnreadReplacement: boolean;
}

export interface FactFile {
  id: string;
  path: string;
}

/** Current facts that each replace the same one. Only a person can say which holds. */
export interface Conflict {
  replaced: string;
  facts: Fact[];
}

export function isCurrent({ replacedBy, retiredIn, hasUnreadReplacement }: Fact): boolean {
  return replacedBy.length === 0 && retiredIn === undefined && !hasUnreadReplacement;
}

/** The facts in `files`, or in all, and what became of each. A file that cannot be read is a gap. */
export async function readFacts(workspace: Workspace, files?: readonly FactFile[]): Promise<Fact[]> {
  files ??= await listFactFiles(workspace);
  const read = await inParallel(files, (file) => readFact(workspace, file));
  const facts = read.filter((fact) => fact !== undefined);
  const byId = new Map(facts.map((fact) => [nameKey(fact.id), fact]));
  const unread = new Set(files.flatMap(({ id }, i) => read[i] === undefined ? markOf(id) ?? [] : []));
  for (const fact of facts) {
    fact.hasUnreadReplacement = unread.size > 0 && unread.has(replacementMark(fact.id));
    for (const id of fact.replaces) if (nameKey(id) !== nameKey(fact.id)) byId.get(nameKey(id))?.replacedBy.push(fact);
  }
  for (const name of await workspace.gaps.attempt(() => listNotes(workspace, RETIRED)) ?? []) {
    const fact = byId.get(nameKey(name)) ?? byId.get(nameKey((originalOf(name) ?? name).replace(/\.[^.]*$/, "")));
    if (fact !== undefined) fact.retiredIn = `${RETIRED}/${name}.md`;
  }
  return facts;
}

/** The files that may hold a fact, oldest first: the inbox, and the records, where a person may have moved one. */
export async function listFactFiles(
  workspace: Workspace,
  choose?: (names: string[]) => string[],
): Promise<FactFile[]> {
  const files = new Map<string, FactFile>();
  for (const folder of [RECORDS, INBOX]) {
    for (const id of await workspace.gaps.attempt(() => listNotes(workspace, folder, choose)) ?? []) {
      files.set(id, { id, path: `${folder}/${id}.md` });
    }
  }
  // A sync client's second version of a file is not a second fact.
  return [...files.keys()].filter((id) => !files.has(originalOf(id) ?? "")).sort().map((id) => files.get(id)!);
}

/** The current facts that stand for this one: itself, or its latest replacements. */
export function currentVersions(fact: Fact): Fact[] {
  const versions = new Set([fact]);
  for (const { replacedBy } of versions) for (const next of replacedBy) versions.add(next);
  return [...versions].filter(isCurrent);
}

/** Found from the replacements alone, so a conflict outlives the file of the fact that was replaced. */
export function findConflicts(facts: readonly Fact[]): Conflict[] {
  const claims = facts.flatMap((fact) => fact.replaces.map((replaced) => ({ replaced, fact })));
  return [...Map.groupBy(claims, ({ replaced }) => nameKey(replaced)).values()].flatMap((rivals) => {
    if (rivals.length < 2) return [];
    const versions = rivals.map(({ fact }) => currentVersions(fact));
    const current = [...new Set(versions.flat())];
    // When one rival accounts for them all, the conflict is further down, and is named there.
    return versions.every(({ length }) => length < current.length) && current.length > 1
      ? [{ replaced: rivals[0]!.replaced, facts: current }]
      : [];
  });
}

export const REPLACES = "__replaces-";

/** How the ID of a replacement ends, so that a list of names is enough to find it. The hash is FNV-1a. */
export function replacementMark(replaced: string): string {
  let hash = 0x811c9dc5;
  for (const letter of nameKey(replaced)) hash = Math.imul(hash ^ letter.codePointAt(0)!, 0x01000193);
  return `${REPLACES}${(hash >>> 0).toString(36)}`;
}

export function markOf(id: string): string | undefined {
  return /__replaces-[\da-z]+$/.exec(id)?.[0];
}

async function readFact({ disk, gaps }: Workspace, { id, path }: FactFile): Promise<Fact | undefined> {
  const file = await gaps.attempt(() => disk.readText(path));
  if (file === undefined) return undefined;
  const record = skimFact(file.text) ?? new MarkdownRecord(file.text, CANDIDATE_FORMAT);
  const text = record.value("fact");
  // A record of a person's own may have a line that starts with "Fact:", among much else.
  const isRecord = path.startsWith(RECORDS) && nameKey(record.value("id") ?? "") !== nameKey(id);
  if (isUnfilled(text) || isRecord) return undefined;
  return {
    id,
    path,
    text: text!,
    basis: record.value("basis"),
    source: record.value("source"),
    author: record.value("author"),
    time: timeOfId(id) ?? logStamp(new Date(file.modified)),
    replaces: readReplaced(record.value("replaces")),
    replacedBy: [],
    retiredIn: undefined,
    hasUnreadReplacement: false,
  };
}

/** A line with a field whose value reads the same in Markdown. */
const PLAIN_FIELD = /^(?:- )?([^:]+): ([a-zа-яё\d][^\\`*<&[\r]*)$/i;

/** Reads a file that stands as TFW wrote it, several times faster than the parser. Any other gives `undefined`. */
export function skimFact(text: string): { value(name: CandidateField): string | undefined } | undefined {
  const values = new Map<CandidateField, string>();
  for (const line of text.trimEnd().split("\n")) {
    const [, label = "", value] = PLAIN_FIELD.exec(line) ?? [];
    const name = CANDIDATE_FORMAT.fields.read(label);
    if (name === undefined || values.has(name)) return undefined;
    values.set(name, value!.trimEnd());
  }
  // With fewer lines, a formatter may have joined some.
  return values.size >= 6 ? { value: (name) => values.get(name) } : undefined;
}

/** The value may be a path or a link, and a fact that was saved by hand may have any name. */
function readReplaced(value: string | undefined): string[] {
  const ids = idsIn(value ?? "");
  return ids.length > 0 || isUnfilled(value) ? [...new Set(ids)] : [value!];
}
