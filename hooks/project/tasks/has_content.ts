import type { Workspace } from "../workspace.ts";

/** Whether a folder holds any file that is somebody's work. A sync client leaves empty folders behind after a move. */
export async function hasContent(workspace: Workspace, { path }: { path: string }): Promise<boolean> {
  for (const { name, isDirectory } of await workspace.disk.list(path)) {
    const child = `${path}/${name}`;
    if (workspace.ignored(isDirectory ? `${child}/` : child)) continue;
    if (!isDirectory || await hasContent(workspace, { path: child })) return true;
  }
  return false;
}
