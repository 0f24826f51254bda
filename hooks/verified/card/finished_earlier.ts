import type { Disk } from "../../project/disk/disk.ts";
import { FINISHED_EARLIER } from "../../project/layout.ts";
import { nameKey } from "../../project/records/match_id.ts";
import type { Workspace } from "../../project/workspace.ts";
import type { Card } from "./card.ts";

const lists = new WeakMap<Disk, Promise<Set<string>>>();

/** Whether a task was already in `done` when the project became Verified, and so owes no evidence. */
export async function isFinishedEarlier(workspace: Workspace, { task, history }: Card): Promise<boolean> {
  if (task.status !== "done" || history.length > 0) return false;
  let list = lists.get(workspace.disk);
  if (list === undefined) lists.set(workspace.disk, list = readList(workspace));
  return (await list).has(nameKey(task.id));
}

/** The file has one ID on each line. */
async function readList({ disk }: Workspace): Promise<Set<string>> {
  const text = (await disk.readText(FINISHED_EARLIER))?.text ?? "";
  return new Set(text.split(/[\r\n]+/).map((line) => nameKey(line.trim())));
}
