import { t } from "../../messages/mod.ts";
import { Refusal } from "../refusal.ts";

/** The form in which IDs and file names are compared: they differ in Unicode form and case between systems. */
export function nameKey(name: string): string {
  return name.normalize("NFC").toLowerCase();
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
    if (found.length > 1) throw new Refusal("ambiguous-id", t.cli.ambiguousId(query, found));
    if (found.length === 1) return found[0];
  }
  return undefined;
}
