import { Refusal } from "../lib/refusal.ts";
import { projectMessages } from "./messages.ts";

/** The form in which IDs and file names are compared: they differ in Unicode form and case between systems. */
export function nameKey(name: string): string {
  return name.normalize("NFC").toLowerCase();
}

/** The {@link nameKey} of each name in a folder. One call for them all costs a tenth as much. */
export function nameKeys(names: readonly string[]): string[] {
  return names.length === 0 ? [] : nameKey(names.join("/")).split("/");
}

/** The one ID that is, ends with or contains `query`, in that order of preference. */
export function matchId(ids: readonly string[], query: string): string | undefined {
  const part = nameKey(query.trim());
  if (part === "") return undefined;
  const tests = [
    (id: string) => id === part,
    (id: string) => id.endsWith(`__${part}`),
    (id: string) => id.includes(part),
  ];
  for (const test of tests) {
    const found = [...new Set(ids.filter((id) => test(nameKey(id))))];
    if (found.length > 1) throw new Refusal("ambiguous-id", projectMessages.ambiguousId(query, found));
    if (found.length === 1) return found[0];
  }
  return undefined;
}

/** The one ID whose title is `query` or, failing that, has all its words in some form. Among equals, a preferred one wins. */
export async function matchWords(
  titled: readonly { id: string; title: string; isPreferred?: boolean }[],
  query: string,
): Promise<string | undefined> {
  const { hasAllWords } = await import("../lib/ranking.ts");
  const near = titled.filter(({ title }) => hasAllWords(title, query));
  const exact = near.filter(({ title }) => hasAllWords(query, title));
  const equals = exact.length > 0 ? exact : near;
  const preferred = equals.filter(({ isPreferred }) => isPreferred);
  const found = [...new Set((preferred.length > 0 ? preferred : equals).map(({ id }) => id))];
  if (found.length > 1) throw new Refusal("ambiguous-id", projectMessages.ambiguousId(query, found.reverse()));
  return found[0];
}

/**
 * A free `<time>__<author>__<slug>`. It needs no shared counter: the author keeps people apart,
 * and the writer's lock, under which this must be called, keeps one person's commands apart.
 */
export async function newId(author: string, title: string, isTaken: (id: string) => Promise<boolean>): Promise<string> {
  const { slugify } = await import("./slug.ts");
  const base = `${idStamp()}__${author.replace(/[^\w-]/g, "-")}__${slugify(title) || "item"}`;
  let id = base;
  for (let n = 2; await isTaken(id); n++) id = `${base}-${n}`;
  return id;
}

/** Local time as people read it in a log: `2026-12-25 10:15`. */
export function logStamp(time: Date = new Date()): string {
  return localIso(time).slice(0, 16).replace("T", " ");
}

/** Local time as it starts an ID: `20261225-101500`. */
export function idStamp(time: Date = new Date()): string {
  return localIso(time).slice(0, 19).replace(/[-:]/g, "").replace("T", "-");
}

/** When an ID was made, as {@link logStamp} gives it; `undefined` for one that does not start with a time. */
export function timeOfId(id: string): string | undefined {
  if (!/^\d{8}-\d{6}__/.test(id)) return undefined;
  return `${id.slice(0, 4)}-${id.slice(4, 6)}-${id.slice(6, 8)} ${id.slice(9, 11)}:${id.slice(11, 13)}`;
}

function localIso(time: Date): string {
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString();
}
