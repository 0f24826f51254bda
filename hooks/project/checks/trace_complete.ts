import { t } from "../../messages/mod.ts";
import { tracePath } from "../tasks/task_path.ts";
import { findFlaws, traceFlaws } from "../tasks/trace_flaws.ts";
import { aboutTask, type TaskCheck } from "./finding.ts";

/** A trace has every part, in order. */
export const traceComplete: TaskCheck = (task) => {
  if (task.trace === undefined) return [];
  const flaws = traceFlaws(task.trace);
  if (flaws.length === 0) return [];
  // The wording changes with the language and with line numbers, and neither makes a new occurrence.
  return [aboutTask(task, "incomplete-trace", t.checks.incomplete(tracePath(task), flaws), findFlaws(task.trace))];
};
