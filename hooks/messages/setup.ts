import { setup as en } from "./en/setup.ts";
import { type Language, language } from "./mod.ts";
import { setup as ru } from "./ru/setup.ts";

export type SetupCatalog = typeof ru;

const CATALOGS: Readonly<Record<Language, SetupCatalog>> = { ru, en };

/** The sentences of `setup/`, in the current language. They stand apart from `t` to stay out of a project's bundle. */
export function setupMessages(): SetupCatalog {
  return CATALOGS[language];
}
