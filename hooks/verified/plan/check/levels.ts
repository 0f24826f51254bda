/** From the worst to the best. A plan has the worst level that any of its problems gives. */
const LEVELS = [
  "FATAL",
  "REJECT_UNSAFE",
  "REJECT_UNPARSABLE",
  "REJECT_NO_EXECUTABLE_LOGIC",
  "REJECT_CONTRADICTORY",
  "PLAN_WITH_BLOCKERS",
  "DRY_RUN_PLAN",
  "PARTIAL_PLAN",
  "FULL_PLAN",
] as const;

export type Level = typeof LEVELS[number];

export function worstOf(levels: readonly Level[]): Level {
  return LEVELS.find((level) => levels.includes(level)) ?? "FULL_PLAN";
}

/** Nothing of a refused plan is written. */
export function isRefused(level: Level): boolean {
  return LEVELS.indexOf(level) < LEVELS.indexOf("PLAN_WITH_BLOCKERS");
}

export function isRunnable(level: Level): boolean {
  return level === "FULL_PLAN" || level === "PARTIAL_PLAN";
}
