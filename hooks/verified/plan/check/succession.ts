import { v } from "../../../messages/verified.ts";
import type { Plan, Step } from "../model.ts";
import type { StoredPlan } from "../stored_plan.ts";
import type { Fault } from "./case.ts";

/** Why a new draft cannot take over from the card's current plan. What has been done must stay known, to be undone. */
export function successionFaults(
  { plan, state, progress }: StoredPlan,
  next: Pick<Plan, "name" | "steps">,
  maxRegenerations: number,
): Fault[] {
  if (plan.name !== next.name) {
    const isMidway = state.applied.size > 0 && progress.unit !== undefined;
    return isMidway ? [{ at: ["name"], text: v.planCheck.otherPlanMidway(plan.name) }] : [];
  }
  if (state.failures.length > 0 && state.regenerations >= maxRegenerations) {
    return [{ text: v.planCheck.tooManyRegenerations(maxRegenerations) }];
  }
  const steps = new Map(next.steps.map((step) => [step.id, step]));
  return plan.steps.filter(({ id }) => state.applied.has(id))
    .filter((step) =>
      essence(step, state.passed.has(step.id)) !== essence(steps.get(step.id), state.passed.has(step.id))
    )
    .map(({ id, title }) => ({ unit: steps.has(id) ? id : undefined, text: v.planCheck.stepIsApplied(id, title) }));
}

/** What a step did; and once it has passed, what it was asked and judged by. */
function essence(step: Step | undefined, hasPassed: boolean): string {
  const { action, writes, content, diff, replace, key, value, command, undo, rollback, title, criteria } = step ?? {};
  const judged = hasPassed && [title, criteria];
  return JSON.stringify([action, writes, content, diff, replace, key, value, command, undo, rollback, judged]);
}
