import { verified } from "./ru/verified/mod.ts";

export type VerifiedCatalog = typeof verified;

/** The sentences of the Verified edition. They stand apart from `t`, so that an Assisted project never loads them. */
export const v: VerifiedCatalog = verified;
