import { t } from "../../messages/mod.ts";
import { findResults } from "../tasks/results.ts";
import { aboutTask, type TaskCheck } from "./finding.ts";

/** A task that is handed in or finished names results, and they exist. */
export const resultsExist: TaskCheck = async (task, workspace) => {
  if (task.trace === undefined || (task.status !== "review" && task.status !== "done")) return [];
  const results = await findResults(workspace, task);
  if (results.length === 0) return [aboutTask(task, "missing-result", t.checks.noResult(task))];
  const lost = results.filter(({ path }) => path === undefined).map(({ written }) => written);
  return lost.length > 0 ? [aboutTask(task, "missing-result", t.checks.lostResult(task, lost), lost.length)] : [];
};
