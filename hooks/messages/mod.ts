import { ru } from "./ru/mod.ts";

export const LANGUAGES = ["ru", "en"] as const;
export type Language = typeof LANGUAGES[number];

/** Every sentence that a user or the agent reads. The Russian catalog defines the shape. */
export type Catalog = typeof ru;

/** The language of messages and of new records. */
export let language: Language = "ru";

/** The catalog of that language. Look a message up when it is needed, not when a module loads. */
export let t: Catalog = ru;

/** English is a file of its own in the bundle, so a Russian project never reads it. */
export async function useLanguage(wanted: Language): Promise<void> {
  t = wanted === "en" ? (await import("./en/mod.ts")).en : ru;
  language = wanted;
}

export function asLanguage(code: string | undefined): Language | undefined {
  return LANGUAGES.find((known) => known === code);
}
