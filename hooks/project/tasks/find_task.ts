import { t } from "../../messages/mod.ts";
import { WORK } from "../layout.ts";
import { matchId } from "../records/match_id.ts";
import { Refusal } from "../refusal.ts";
import type { Workspace } from "../workspace.ts";
import { withContent } from "./has_content.ts";
import { splitTaskLink, tracePath } from "./task_path.ts";
import type { Task } from "./tasks.ts";

/** A task whose trace has been read. */
export type TracedTask = Task & Required<Pick<Task, "file" | "trace">>;

/** The one task that `query` means: any unambiguous part of its ID, or a path in it under any status. */
export async function findTask(workspace: Workspace, query: string): Promise<TracedTask> {
  const { tasks } = workspace;
  const path = query.replaceAll("\\", "/");
  const part = splitTaskLink(path.slice(Math.max(0, path.indexOf(`${WORK}/`))))?.id ?? query;
  const id = matchId((await tasks.folders()).map((folder) => folder.id), part);
  if (id === undefined) throw workspace.gaps.unread[0] ?? new Refusal("no-such-task", t.tasks.notFound(query));

  const folders = await tasks.locate(id);
  const real = folders.length === 1 ? folders : await withContent(workspace, folders);
  if (real.length > 1) throw new Refusal("duplicate-id", t.tasks.inTwoFolders(real.map(({ path }) => path)));

  const task = await tasks.read(real[0] ?? folders[0]!);
  if (task.unread !== undefined) throw task.unread;
  if (task.trace === undefined) throw new Refusal("no-trace", t.tasks.noTrace(tracePath(task)));
  return task as TracedTask;
}
