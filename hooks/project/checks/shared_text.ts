import { mayBeText } from "../disk/read_if_text.ts";
import { statFiles, walk } from "../disk/walk.ts";
import { KNOWLEDGE, PEOPLE, PROJECT_FILE, WORK } from "../layout.ts";
import { splitTaskPath } from "../tasks/task_path.ts";
import type { Workspace } from "../workspace.ts";

/** The text files below `folders` that changed at or after `since`. */
export async function findText(workspace: Workspace, folders: readonly string[], since?: number): Promise<string[]> {
  const { disk, gaps, ignored } = workspace;
  const skip = (path: string): boolean => ignored(path) || !(path.endsWith("/") || mayBeText(path));
  return (await walk(disk, folders, { gaps, skip, since })).files.map(({ path }) => path);
}

/** The same for the shared text that is in no task's folder. */
export async function findTextOutsideTasks(workspace: Workspace, since: number = -Infinity): Promise<string[]> {
  const ignored = (path: string): boolean =>
    workspace.ignored(path) || (path.endsWith("/") && splitTaskPath(path) !== undefined);
  const [project] = await statFiles(workspace.disk, [PROJECT_FILE], workspace.gaps);
  const below = await findText({ ...workspace, ignored }, [KNOWLEDGE, PEOPLE, WORK], since);
  return project !== undefined && project.modified >= since ? [PROJECT_FILE, ...below] : below;
}
