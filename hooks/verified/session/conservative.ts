import type { Verdict } from "../evidence/evidence.ts";

/** A known failure says more than an obstacle, and either says more than silence. */
export const WORST_FIRST: readonly Verdict[] = ["failed", "blocked", "not-run", "partially-verified", "verified"];

export function claimsMore(claim: Verdict, truth: Verdict): boolean {
  return WORST_FIRST.indexOf(claim) > WORST_FIRST.indexOf(truth);
}
