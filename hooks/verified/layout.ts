import { ORIGIN_FILE, TRACE_FILE } from "../project/layout.ts";

/** What Verified adds to a project, by path from the root. */
export const GOALS = "goals";
export const REQUIREMENTS = "requirements";
export const AUDITS = "work/audits";
export const QUICK_FIXES = "work/quick-fixes";
export const SETTINGS_FILE = "tfw.yaml";
export const FINISHED_EARLIER = "work/finished-before-verified.txt";

/** And to a card's folder. */
export const EVIDENCE = "evidence";
export const REVIEWS = "reviews";
export const CONTEXT = "context";
export const RESTART_MAP = "Summarizations.md";
export const PLAN_PREFIX = "Plan_";

/** Whether a path inside a card's folder is one of its records rather than a result. */
export function isCardRecord(path: string): boolean {
  const [top = ""] = path.split("/");
  return [TRACE_FILE, ORIGIN_FILE, EVIDENCE, REVIEWS, CONTEXT, RESTART_MAP].includes(top) ||
    top.startsWith(PLAN_PREFIX);
}
