import { t } from "../../messages/mod.ts";
import { withContent } from "../tasks/has_content.ts";
import { aboutTask, type TaskCheck } from "./finding.ts";

/** An ID is in one status folder. Each copy gives the same finding, so it is reported once. */
export const idIsUnique: TaskCheck = async (task, workspace) => {
  const folders = await workspace.tasks.locate(task.id);
  if (folders.length < 2) return [];
  const paths = (await withContent(workspace, folders)).map(({ path }) => path);
  return paths.length > 1 ? [{ ...aboutTask(task, "duplicate-id", t.checks.duplicate(paths)), paths }] : [];
};
