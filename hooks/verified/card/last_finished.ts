import type { Task, Tasks } from "../../project/tasks/tasks.ts";
import { cardOf } from "./card.ts";
import { looksClosed } from "./history.ts";

/** An accepted card lies in `done` until Core closes it, and is among the last that changed. */
const TO_READ = 20;

/** Newest first. `quick` is for hooks, whose cost must not grow with the project. */
export function lastFinished(tasks: Tasks, depth: "full" | "quick"): Promise<Task[]> {
  return depth === "full" ? tasks.recentlyDone(TO_READ) : tasks.recentlyDoneAmongNewest(TO_READ);
}

export function awaitsClosing(task: Task): boolean {
  return !looksClosed(task) && cardOf(task)?.stage === "done";
}
