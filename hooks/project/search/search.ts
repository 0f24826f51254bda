import { clip, oneLine } from "../../lib/markdown/user_text.ts";
import type { Match, Query } from "../../lib/ranking.ts";
import { maskSecrets } from "../../lib/secrets/find_secrets.ts";
import { changesOfProject, type RecordedChange } from "../history/record.ts";
import { type Conflict, currentVersions, findConflicts } from "../knowledge/facts.ts";
import { KNOWLEDGE, RECORDS } from "../layout.ts";
import type { Workspace } from "../workspace.ts";
import { changeEntry, type Entry, readKnowledge, readTasks } from "./entries.ts";
import { wordsOfTrace } from "./skim_trace.ts";

export interface Hit extends Pick<Entry, "kind" | "id" | "path" | "title" | "current" | "time" | "source"> {
  excerpt: string;
}

export interface Found {
  /** Best first. */
  hits: Hit[];
  /** The conflicts that any of the hits is in. */
  conflicts: Conflict[];
}

/** What a task is about. `id` is absent for one that does not exist yet. */
export interface Topic {
  id?: string;
  title: string;
  details: readonly string[];
}

const MAX_EXCERPT = 300;
const RELATED = { facts: 5, tasks: 3 };
/** A match that scores less than this share of the best one is taken for chance, unless it has two words of the title. */
const MIN_SHARE = 0.15;

export async function search(workspace: Workspace, words: string, limit: number): Promise<Found> {
  const query = await makeQuery(words);
  const knowledge = await readKnowledge(workspace, [KNOWLEDGE, ...workspace.project.extension?.shared ?? []]);
  const changes = Map.groupBy(await changesOfProject(workspace), ({ task }) => task);
  const tasks = await readTasks(workspace, (id, trace) => `${wordsOfTrace(trace)}\n${namesIn(changes.get(id))}`);
  const files = changes.get(undefined)?.map(changeEntry) ?? [];
  const ranked = withReplacements(query.rank([...files, ...tasks, ...knowledge]), knowledge).map(({ item }) => item);
  const bestOfEach = [...Map.groupBy(ranked, ({ path }) => path).values()].map(([best]) => best!);
  return present(query, bestOfEach.slice(0, limit), knowledge);
}

/** The few current facts and other tasks that bear on a task: each shares a word with its title, or two with the rest. */
export async function findRelated(workspace: Workspace, { id, title, details }: Topic): Promise<Found> {
  // An amount in a goal, or the document that confirms a fact, says little of what either is about.
  const words = details.join("\n").replace(/(?<!\S)\d+(?!\S)/g, "");
  const [query, { stems }] = [await makeQuery(`${title}\n${words}`), await makeQuery(title)];
  const knowledge = (await readKnowledge(workspace, [RECORDS])).map((entry) =>
    entry.fact ? { ...entry, body: "" } : entry
  );
  const tasks = await readTasks(workspace, () => "");
  const echoesTitle = ({ found }: Match<Entry>): boolean =>
    found.filter((stem) => stems.includes(stem)).length >= (stems.length === 1 ? 1 : 2);
  const best = (matches: Match<Entry>[], limit: number): Entry[] => {
    const bearing = matches.filter(({ item, found }) => item.current && (found.length > 1 || stems.includes(found[0]!)))
      .filter((match, _, [first]) => match.score >= first!.score * MIN_SHARE || echoesTitle(match));
    return distinctFirst(bearing).slice(0, limit).map(({ item }) => item);
  };
  return present(query, [
    ...best(withReplacements(query.rank(knowledge), knowledge), RELATED.facts),
    ...best(query.rank(tasks.filter((task) => task.id !== id)), RELATED.tasks),
  ], knowledge);
}

/**
 * Moves back each match that has only some of another's words. For "order from Delta, with the contract", the terms of
 * orders from ten other firms would otherwise crowd out Delta's contract.
 */
function distinctFirst(matches: readonly Match<Entry>[]): Match<Entry>[] {
  const sets = [...new Map(matches.map(({ found }) => [found.join(), found])).values()];
  const isLesser = ({ found }: Match<Entry>): boolean =>
    sets.some((set) => set.length > found.length && found.every((stem) => set.includes(stem)));
  return [...matches.filter((match) => !isLesser(match)), ...matches.filter(isLesser)];
}

async function makeQuery(words: string): Promise<Query> {
  const { Query } = await import("../../lib/ranking.ts");
  return new Query(words);
}

function namesIn(changes: readonly RecordedChange[] = []): string {
  return [...new Set(changes.flatMap(({ path, from }) => from === undefined ? path : [from, path]))].join("\n");
}

/** Whoever asks in the words of a replaced fact needs its replacement, so that takes its rank, and it drops below. */
function withReplacements(matches: readonly Match<Entry>[], knowledge: readonly Entry[]): Match<Entry>[] {
  const entries = new Map(knowledge.map((entry) => [entry.fact, entry]));
  const all = matches.flatMap((match) => {
    const { fact, current } = match.item;
    if (current) return [match];
    const newer = fact === undefined ? [] : currentVersions(fact);
    return [...newer.map((fact) => ({ ...match, item: entries.get(fact)! })), { ...match, score: match.score / 2 }];
  }).sort((a, b) => b.score - a.score);
  return [...Map.groupBy(all, ({ item }) => item).values()].map(([best]) => best!);
}

async function present(query: Query, entries: readonly Entry[], knowledge: readonly Entry[]): Promise<Found> {
  // Masking comes first, because the start of a secret that was cut would no longer be recognised.
  const shorten = async (text: string): Promise<string> => clip(oneLine(await maskSecrets(text)), MAX_EXCERPT);
  const hits = await Promise.all(entries.map(async (entry) => {
    const { kind, id, path, title, current, time, source, summary, body } = entry;
    const lines = kind === "task" ? body.split("\n").reverse().map((heading) => ({ heading, body: "" })) : [];
    const excerpt = await shorten(query.rank(lines)[0]?.item.heading ?? summary);
    return { kind, id, path, title: await shorten(title), excerpt, current, time, source };
  }));
  const conflicts = findConflicts(knowledge.flatMap(({ fact }) => fact ?? []))
    .filter(({ facts }) => entries.some(({ fact }) => fact !== undefined && facts.includes(fact)));
  return { hits, conflicts };
}
