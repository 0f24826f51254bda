import type { Writer } from "../disk/writer.ts";
import type { Workspace } from "../workspace.ts";
import { clearLeftover } from "./clear_leftover.ts";
import type { TracedTask } from "./find_task.ts";
import { saveTrace } from "./save_trace.ts";
import type { Status } from "./status.ts";
import { type TaskFolder, taskFolder } from "./task_path.ts";

/**
 * Saves the trace, then renames the folder. A kill in between leaves a status that differs from its folder,
 * which the checks name and `task move` mends.
 */
export async function saveAndMove(
  workspace: Workspace,
  writer: Writer,
  task: TracedTask,
  record: { text: string },
  status: Status,
): Promise<TaskFolder> {
  const target = taskFolder(status, task.id);
  await saveTrace(writer, task, record);
  if (target.path === task.path) return target;
  try {
    await clearLeftover(workspace, writer, target.path);
    await writer.move(task.path, target.path);
  } catch (error) {
    const saved = { ...task, file: { ...task.file, text: record.text } };
    // If the trace cannot be put back either, it stays as after a kill, and the first error is the one to report.
    await Promise.allSettled([saveTrace(writer, saved, task.file)]);
    throw error;
  }
  return target;
}
