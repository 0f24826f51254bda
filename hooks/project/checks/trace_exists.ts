import { t } from "../../messages/mod.ts";
import { hasContent } from "../tasks/has_content.ts";
import { aboutTask, type TaskCheck } from "./finding.ts";

/** A task folder that holds work has a trace. */
export const traceExists: TaskCheck = async (task, workspace) =>
  task.trace === undefined && await hasContent(workspace, task)
    ? [aboutTask(task, "no-trace", t.checks.noTrace(task.path))]
    : [];
