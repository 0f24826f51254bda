import type { Outcome } from "../../cli/command.ts";
import { lines } from "../../commands/views.ts";
import { v } from "../../messages/verified.ts";
import type { Workspace } from "../../project/workspace.ts";
import { type Card, countAttempts, outcomeOf } from "../card/card.ts";
import { type Next, whatNext } from "../card/next.ts";
import { STAGES } from "../card/stages.ts";
import { BrokenSeal } from "../sealed.ts";

/** Every card command ends by saying where the card stands and what comes next. */
export async function cardOutcome(
  workspace: Workspace,
  card: Card,
  ...first: (string | false | undefined)[]
): Promise<Outcome> {
  const { task: { id, status, path }, stage } = card;
  // The command itself has succeeded by now, so a damaged record is news about the next step, not its failure.
  const next = await whatNext(workspace, card).catch((error): Next => {
    if (!(error instanceof BrokenSeal)) throw error;
    return { role: undefined, need: `${error.message} ${v.checks.restoreSealed}`, command: undefined };
  });
  const [holder, attempts] = [STAGES[stage].holder, countAttempts(card)];
  const described = describeNext(next);
  return {
    text: lines(...first, v.cards.standing({ id, path, stage, holder, attempts }), described.text),
    json: {
      id,
      status,
      path,
      stage,
      holder: holder ?? null,
      attempts,
      outcome: outcomeOf(card) ?? null,
      next: described.json,
    },
  };
}

export function describeNext(next: Next): Outcome {
  const { role = null, need, command = null } = next;
  const skill = next.role && `card-${next.role.toLowerCase()}`;
  return { text: v.cards.next({ ...next, skill }), json: { role, skill: skill ?? null, need, command } };
}
