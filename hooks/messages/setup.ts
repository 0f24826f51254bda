import { type Language, language } from "./mod.ts";
import { setup as ru } from "./ru/setup.ts";

export type SetupCatalog = typeof ru;

const CATALOGS: Partial<Record<Language, SetupCatalog>> = { ru };

/** The sentences of `setup/`, in the current language. They stand apart from `t` to stay out of a project's bundle. */
export function setupMessages(): SetupCatalog {
  return CATALOGS[language] ?? ru;
}
