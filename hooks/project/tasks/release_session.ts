import type { Writer } from "../disk/writer.ts";
import { removeField } from "../records/edit.ts";
import type { Workspace } from "../workspace.ts";
import { heldTasks } from "./active_task.ts";
import type { TracedTask } from "./find_task.ts";
import { saveTrace } from "./save_trace.ts";

/** Unbinds this session from the tasks that it holds, except one: a session works on one task at a time. */
export async function releaseSession(workspace: Workspace, writer: Writer, keptId?: string): Promise<void> {
  const { session } = workspace;
  if (session === undefined) return;
  for (const task of await heldTasks(workspace)) {
    if (task.id === keptId || task.trace?.session !== session) continue;
    await saveTrace(writer, task as TracedTask, removeField(task.trace.record, "session"));
  }
}
