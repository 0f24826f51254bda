import { maskSecrets } from "../../project/risk/mask_secrets.ts";
import type { Workspace } from "../../project/workspace.ts";
import type { Card } from "../card/card.ts";
import { currentParty } from "../party.ts";
import { type CheckResult, type Evidence, verdictOf } from "./evidence.ts";
import { runCheck } from "./run_check.ts";
import { compareSubjects, readSubject } from "./subject.ts";

export interface VerifyOptions {
  timeoutSeconds: number;
  /** A command comes from a shared file, so the user sees it before it runs. */
  announce(command: string): Promise<void>;
}

/** Runs a card's checks from the root, with the card's folder in `TFW_CARD`. It writes nothing and needs no lock. */
export async function verifyCard(
  workspace: Workspace,
  card: Card,
  { timeoutSeconds, announce }: VerifyOptions,
): Promise<Evidence> {
  const { task } = card;
  const subject = await readSubject(workspace, card);
  const checks: CheckResult[] = [];
  for (const command of card.checks) {
    await announce(command);
    const result = await runCheck(command, {
      cwd: workspace.project.root,
      timeoutSeconds,
      env: { TFW_CARD: task.path },
    });
    checks.push({ ...result, command: await maskSecrets(command) });
  }
  const changedMeanwhile = compareSubjects(subject, await readSubject(workspace, card));
  const verdict = verdictOf(checks);
  return {
    card: task.id,
    by: currentParty(workspace),
    verdict: changedMeanwhile && verdict === "verified" ? "partially-verified" : verdict,
    checks,
    subject,
    changedMeanwhile,
  };
}
