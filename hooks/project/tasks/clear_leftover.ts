import { isLitter } from "../disk/litter.ts";
import type { Writer } from "../disk/writer.ts";
import type { Workspace } from "../workspace.ts";

/**
 * Removes the empty folder that a sync client left where a task is about to return.
 * Only litter files and empty folders go; with anything else in it the folder stays, and the move is refused.
 */
export async function clearLeftover(workspace: Workspace, writer: Writer, path: string): Promise<void> {
  const { disk } = workspace;
  for (const { name, isDirectory } of await disk.list(path)) {
    if (isDirectory && !isLitter(name)) await clearLeftover(workspace, writer, `${path}/${name}`);
    else if (!isDirectory && isLitter(name)) await writer.remove(`${path}/${name}`);
  }
  if ((await disk.stat(path))?.isDirectory && (await disk.list(path)).length === 0) await writer.remove(path);
}
