import type { Workspace } from "../workspace.ts";
import type { TaskFolder } from "./task_path.ts";
import type { Task } from "./tasks.ts";

/** Whether a folder holds any file that is somebody's work. A sync client leaves empty folders behind after a move. */
export async function hasContent(workspace: Workspace, { path }: { path: string }): Promise<boolean> {
  for (const { name, isDirectory } of await workspace.disk.list(path)) {
    const child = `${path}/${name}`;
    if (workspace.ignored(isDirectory ? `${child}/` : child)) continue;
    if (!isDirectory || await hasContent(workspace, { path: child })) return true;
  }
  return false;
}

/** Those of `folders` that are not such leftovers. */
export async function withContent(workspace: Workspace, folders: readonly TaskFolder[]): Promise<TaskFolder[]> {
  const filled = await Promise.all(folders.map((folder) => hasContent(workspace, folder)));
  return folders.filter((_, i) => filled[i]);
}

/** Whether a task's folder is only such a leftover, and so is not counted or listed. */
export async function isLeftover(workspace: Workspace, task: Task): Promise<boolean> {
  if (task.trace !== undefined || task.unread !== undefined) return false;
  return await workspace.gaps.attempt(() => hasContent(workspace, task)) === false;
}
