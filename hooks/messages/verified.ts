import { language } from "./mod.ts";
import { verified } from "./ru/verified/mod.ts";

export type VerifiedCatalog = typeof verified;

/** The sentences of the Verified edition. They stand apart from `t`, so that an Assisted project never loads them. */
export let v: VerifiedCatalog = verified;

/** Brings `v` to the current language. */
export async function loadVerifiedMessages(): Promise<void> {
  v = language === "en" ? (await import("./en/verified/mod.ts")).verified : verified;
}
