import type { FoundFile } from "../project/disk/walk.ts";
import { splitTaskPath } from "../project/tasks/task_path.ts";
import type { Workspace } from "../project/workspace.ts";
import { isSessionRecord } from "./layout.ts";
import { isSealedFile } from "./sealed.ts";

/** What needs no card: a sealed record outside the cards, which only a command writes, or a session's note. */
export function explainChanges(_workspace: Workspace, files: readonly FoundFile[]): Promise<string[]> {
  const paths = files.map(({ path }) => path);
  return Promise.resolve(
    paths.filter((path) => isSessionRecord(path) || (isSealedFile(path) && splitTaskPath(path) === undefined)),
  );
}
