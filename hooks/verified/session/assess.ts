import { v } from "../../messages/verified.ts";
import { Refusal } from "../../project/refusal.ts";
import type { Workspace } from "../../project/workspace.ts";
import type { Card } from "../card/card.ts";
import { evidenceProblem } from "../card/proof.ts";
import { isSmallText } from "../content_hash.ts";
import { latestEvidence, type Verdict } from "../evidence/evidence.ts";
import { readSubject } from "../evidence/subject.ts";
import { type CardPlan, readCardPlan } from "./card_plan.ts";
import { claimsMore, moreConservative } from "./conservative.ts";

/** What the records prove about a card at this moment. */
export interface Assessment {
  verdict: Verdict;
  /** Why the verdict is not `verified`, or what a quick look could not be sure of. */
  remark: string | undefined;
  /** The checks that passed on the results as they are now, and all the others. */
  passed: string[];
  unpassed: string[];
  plan: CardPlan | undefined;
}

/** The one source of a session's verdict. It takes nothing from the caller or from a map, so neither can raise it. */
export async function assess(workspace: Workspace, card: Card, depth: "full" | "quick"): Promise<Assessment> {
  const unproved = (error: unknown): Omit<Assessment, "plan"> => {
    if (!(error instanceof Refusal)) throw error;
    return { verdict: "not-run", remark: error.message, passed: [], unpassed: card.checks };
  };
  const byEvidence = await assessEvidence(workspace, card, depth).catch(unproved);
  try {
    const plan = await readCardPlan(workspace, card);
    const { verdict } = plan.stored ?? byEvidence;
    if (!claimsMore(byEvidence.verdict, verdict)) return { ...byEvidence, plan };
    return { ...byEvidence, plan, verdict, remark: v.session.limitedByPlan(verdict) };
  } catch (error) {
    const { verdict, remark } = unproved(error);
    return { ...byEvidence, plan: undefined, verdict: moreConservative(byEvidence.verdict, verdict), remark };
  }
}

async function assessEvidence(
  workspace: Workspace,
  card: Card,
  depth: "full" | "quick",
): Promise<Omit<Assessment, "plan">> {
  const subject = await readSubject(workspace, card, depth);
  const state = await latestEvidence(workspace, card, subject);
  const fresh = state.evidence?.card === card.task.id && !state.stale ? state.evidence : undefined;
  const hasPassed = (i: number): boolean => fresh?.checks[i]?.outcome === "passed" && !fresh.changedMeanwhile;
  const isBySize = depth === "quick" &&
    Object.entries(subject.results).some(([path, { size }]) => !isSmallText(path, size));
  return {
    verdict: fresh?.verdict ?? "not-run",
    remark: evidenceProblem(card, state) ?? (isBySize ? v.session.bySizeOnly : undefined),
    passed: card.checks.filter((_, i) => hasPassed(i)),
    unpassed: card.checks.filter((_, i) => !hasPassed(i)),
  };
}
