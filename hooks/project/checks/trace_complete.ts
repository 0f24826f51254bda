import { t } from "../../messages/mod.ts";
import { tracePath } from "../tasks/task_path.ts";
import { traceFlaws } from "../tasks/trace_flaws.ts";
import { aboutTask, type TaskCheck } from "./finding.ts";

/** A trace has every part, in order. */
export const traceComplete: TaskCheck = (task) => {
  const flaws = task.trace === undefined ? [] : traceFlaws(task.trace);
  // Line numbers shift with any edit, and that is no new occurrence.
  const detail = flaws.map((flaw) => flaw.replace(/\d+/g, ""));
  return flaws.length > 0
    ? [aboutTask(task, "incomplete-trace", t.checks.incomplete(tracePath(task), flaws), detail)]
    : [];
};
