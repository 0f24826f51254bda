import { t } from "../../messages/mod.ts";
import { hasContent } from "../tasks/has_content.ts";
import { aboutTask, type TaskCheck } from "./finding.ts";

/** An ID is in one status folder. Each copy gives the same finding, so it is reported once. */
export const idIsUnique: TaskCheck = async (task, workspace) => {
  const folders = await workspace.tasks.locate(task.id);
  if (folders.length < 2) return [];
  const filled = await Promise.all(folders.map((folder) => hasContent(workspace, folder)));
  const paths = folders.filter((_, i) => filled[i]).map(({ path }) => path);
  return paths.length > 1 ? [{ ...aboutTask(task, "duplicate-id", t.checks.duplicate(paths)), paths }] : [];
};
