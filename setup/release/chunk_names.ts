import { sha256 } from "../../hooks/lib/hash.ts";

/** A chunk's name ends in a hash, so that two releases can stand side by side while one replaces the other. */
export const CHUNK = /-[A-Z0-9]{8}\.js$/;

const REFERENCE = /(?<=["']\.\/)[^"'/]+\.js(?=["'])/g;

/**
 * Renames a bundle's chunks after its content alone. The bundler's own hashes also cover the relative path from the checkout
 * to Deno's cache, so two colleagues with one release would each replace the other's files in a shared project.
 */
export async function withStableNames(
  files: ReadonlyMap<string, string>,
  entry: string,
): Promise<Map<string, string>> {
  const names = reachedFrom(entry, files);
  const renamed = (targets: readonly string[]): [string, string][] =>
    names.map((
      name,
      i,
    ) => [targets[i]!, files.get(name)!.replace(REFERENCE, (to) => targets[names.indexOf(to)] ?? to)]);

  const whole = await sha256(JSON.stringify(renamed(names.map((_, i) => `${i}`))));
  const hashes = await Promise.all(names.map((_, i) => sha256(whole + i)));
  return new Map(renamed(names.map((name, i) => name.replace(CHUNK, `-${hashes[i]!.slice(0, 8).toUpperCase()}.js`))));
}

/** The files that `entry` may load, nearest first. This order is the same on every machine, unlike a folder's or their names'. */
export function reachedFrom(entry: string, files: ReadonlyMap<string, string>): string[] {
  const reached = new Set([entry]);
  for (const name of reached) {
    for (const [reference] of files.get(name)!.matchAll(REFERENCE)) if (files.has(reference)) reached.add(reference);
  }
  return [...reached];
}
