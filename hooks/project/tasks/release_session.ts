import type { Writer } from "../disk/writer.ts";
import { removeField } from "../records/edit.ts";
import type { Workspace } from "../workspace.ts";
import type { TracedTask } from "./find_task.ts";
import { saveTrace } from "./save_trace.ts";

/** Unbinds this session from its tasks in `doing`, except one: a session works on one task at a time. */
export async function releaseSession({ session, tasks }: Workspace, writer: Writer, keptId?: string): Promise<void> {
  if (session === undefined) return;
  for (const task of await tasks.open()) {
    if (task.status !== "doing" || task.id === keptId || task.trace?.session !== session) continue;
    await saveTrace(writer, task as TracedTask, removeField(task.trace.record, "session"));
  }
}
