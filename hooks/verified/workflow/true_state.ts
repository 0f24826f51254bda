import { followResults } from "../../project/history/follow_results.ts";
import type { Task, TaskState } from "../../project/tasks/tasks.ts";
import type { Workspace } from "../../project/workspace.ts";
import { lastEvidence, latestEvidence } from "../evidence/evidence.ts";
import { readSubject } from "../evidence/read_subject.ts";
import { type Card, cardOf, outcomeOf } from "../model/card.ts";
import { isFinishedEarlier } from "../model/finished.ts";
import { lastOf } from "../model/history.ts";
import { cardMessages } from "../model/messages.ts";
import { BrokenSeal } from "../model/sealed.ts";
import { STAGES } from "../model/stages.ts";
import { findStaleness } from "../requirements/staleness.ts";
import { proofProblems } from "../review/proof.ts";
import { readReviews, type ReviewFinding, type StopReason } from "../review/review.ts";
import { cardCheckMessages } from "./check_messages.ts";
import { findLostResults } from "./checks.ts";

/** What is true of a card now, which may be less than its stage says. */
export type TrueState =
  | { kind: "open" }
  /** `accepted` waits to be closed, and both are still true of the files. */
  | { kind: "accepted" | "achieved"; by: string }
  /** Until it is handed in again. */
  | { kind: "returned"; by: string; findings: ReviewFinding[] }
  | { kind: "stopped"; by: string; findings: ReviewFinding[]; stop: StopReason }
  | { kind: "blocked" | "unclaimed"; reason: string | undefined }
  /** What has changed: files and the contract since the evidence, requirement records since the kit. */
  | { kind: "stale"; files: string[]; contract: boolean; records: string[] }
  | { kind: "result-missing"; files: string[] }
  | { kind: "unproved"; problems: string[] };

/** The one account of a card that `card next`, the summary and the board share. `quick` is for hooks. */
export function trueState(workspace: Workspace, card: Card, depth: "full" | "quick"): Promise<TrueState> {
  return findState(workspace, card, depth).catch((error): TrueState => {
    if (!(error instanceof BrokenSeal)) throw error;
    return { kind: "unproved", problems: [error.message] };
  });
}

/** A sentence for the states that the stage does not tell. */
export function describeState(state: TrueState): string | undefined {
  if (state.kind === "result-missing") return cardMessages.resultMissing(state.files);
  if (state.kind === "stale") return cardMessages.staleBy([...state.records, ...state.files]);
  return state.kind === "accepted" ? cardMessages.acceptedBy(state.by) : undefined;
}

/** What the true state of a card in `done` changes in the state that its history gives. */
export async function proveState(workspace: Workspace, task: Task): Promise<TaskState> {
  const card = task.status === "done" ? cardOf(task) : undefined;
  if (card === undefined) return {};
  return await workspace.gaps.attempt(async () =>
    await isFinishedEarlier(workspace, card) ? {} : correctionsBy(await trueState(workspace, card, "full"))
  ) ?? {};
}

export function correctionsBy(state: TrueState): TaskState {
  if (state.kind !== "unproved") return state.kind === "accepted" ? {} : { doubt: describeState(state) };
  return { outcome: undefined, acceptedBy: undefined, doubt: cardMessages.notProved(state.problems) };
}

/** The failed review that the card has not been accepted after. Kit, Run and the next reviewer work from its findings. */
export async function lastFailure(
  workspace: Workspace,
  card: Card,
): Promise<Extract<TrueState, { kind: "returned" | "stopped" }> | undefined> {
  const last = lastOf(card.history, "return", "stop", "accept", "drop");
  const [review] = await readReviews(workspace, card, last === undefined || last.action === "accept" ? [] : [last]);
  if (review === undefined) return undefined;
  const { by: { actor: by }, findings, stop } = review;
  return stop && card.stage === "blocked"
    ? { kind: "stopped", by, findings, stop }
    : { kind: "returned", by, findings };
}

async function findState(workspace: Workspace, card: Card, depth: "full" | "quick"): Promise<TrueState> {
  const { stage, history } = card;
  if (outcomeOf(card) === "not-claimed") return { kind: "unclaimed", reason: lastOf(history, "drop")?.note };
  if (card.task.status === "done" && STAGES[stage].folder !== "done") {
    return { kind: "unproved", problems: [cardCheckMessages.notAccepted(stage)] };
  }
  if (stage === "blocked") {
    const failure = lastOf(history, "stop", "block")?.action === "stop"
      ? await lastFailure(workspace, card)
      : undefined;
    return failure ?? { kind: "blocked", reason: history.at(-1)?.note };
  }
  const causes = (await findStaleness(card, workspace))?.causes;
  if (causes) {
    const records = causes.flatMap((cause) => "record" in cause ? cause.record : []);
    return { kind: "stale", files: [], contract: causes.some(({ change }) => change === "contract"), records };
  }
  if (stage === "review" || stage === "done") {
    const { stale, evidence } = await latestEvidence(workspace, card, await readSubject(workspace, card, depth));
    const files = await findLostResults(workspace, card, evidence?.changes ?? []);
    if (files.length > 0) return { kind: "result-missing", files };
    if (stale) return { kind: "stale", files: stale.results, contract: stale.contract, records: [] };
    if (stage === "review") return { kind: "open" };
  } else if (stage !== "closed") return await lastFailure(workspace, card) ?? { kind: "open" };

  const problems = await proofProblems(workspace, card, depth);
  if (problems.length > 0) return { kind: "unproved", problems };
  const by = lastOf(history, "accept", "pass")!.party.actor;
  if (stage === "done") return { kind: "accepted", by };
  const files = await findGoneResults(workspace, card);
  return files.length > 0 ? { kind: "result-missing", files } : { kind: "achieved", by };
}

/** A closed card's results may be filed away or worked on further. Only those that are nowhere to be found count. */
async function findGoneResults(workspace: Workspace, card: Card): Promise<string[]> {
  const lost = await findLostResults(workspace, card, (await lastEvidence(workspace, card))?.changes ?? []);
  if (lost.length === 0) return [];
  const gone = (await followResults(workspace, card.task)).filter(({ path, isUnsure }) => !path && !isUnsure);
  return lost.filter((name) => gone.some(({ written }) => written === name));
}
