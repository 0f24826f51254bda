import type { Language } from "../hooks/messages/mod.ts";
import type { Edition } from "../hooks/project/marker.ts";

export interface Starter {
  /** As `--edition` and the manifest spell it. */
  name: string;
  language: Language;
  /** The value of its marker. */
  edition: Edition;
  /** In the checkout. */
  folder: string;
  hasHooks: boolean;
}

export const ASSISTED: Starter = {
  name: "assisted",
  language: "ru",
  edition: "Assisted",
  folder: "editions/02-assisted",
  hasHooks: true,
};

/** One row for each edition in each language. */
export const STARTERS: readonly Starter[] = [
  { name: "light", language: "ru", edition: "Light", folder: "editions/01-light", hasHooks: false },
  ASSISTED,
];
