import { v } from "../messages/verified.ts";
import type { Overview } from "../project/overview.ts";
import type { SummaryLine } from "../project/summary.ts";
import { isOwn, type Workspace } from "../project/workspace.ts";
import { cardOf } from "./card/card.ts";
import { STAGES } from "./card/stages.ts";
import { latestEvidence } from "./evidence/evidence.ts";
import { readSubject } from "./evidence/subject.ts";
import { BrokenSeal } from "./sealed.ts";

/** The active card's stage and true verdict; without one, the cards that wait for somebody. */
export async function summarizeCards(workspace: Workspace, { active }: Overview): Promise<SummaryLine[]> {
  const card = cardOf(active);
  if (card === undefined) {
    const waiting = (await workspace.tasks.open())
      .filter((task) => task.status === "review" || (task.status === "new" && isOwn(workspace, task)));
    return waiting.length === 0 ? [] : [{ text: v.cards.waiting(waiting) }];
  }
  const verdict = await latestEvidence(workspace, card, await readSubject(workspace, card, "quick")).then(
    (state) => state.verdict,
    (error) => error instanceof BrokenSeal ? "not-run" as const : Promise.reject(error),
  );
  return [{ text: v.cards.summary(card.stage, STAGES[card.stage].holder, verdict), whole: true }];
}
