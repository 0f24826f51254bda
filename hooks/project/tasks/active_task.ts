import { isOwn, type Workspace } from "../workspace.ts";
import type { Task } from "./tasks.ts";

export interface Activity {
  /** The task that this session's work belongs to. */
  active: Task | undefined;
  /** Without one: the actor's tasks in `doing`, any of which `task start` resumes. */
  offered: Task[];
}

/** The `doing` task bound to this session; otherwise the actor's only one, unless another session holds it. Never a guess. */
export async function findActivity(workspace: Workspace): Promise<Activity> {
  const { session, actor } = workspace;
  const held = await heldTasks(workspace);
  const doing = held.filter(({ status }) => status === "doing");
  const bound = held.filter((task) =>
    session !== undefined && task.trace!.session === session && isOwn(workspace, task)
  );
  const own = bound.length > 0 ? bound : doing.filter((task) => actor.name !== undefined && task.owner === actor.name);
  const isActive = own.length === 1 && !isHeldElsewhere(workspace, own[0]!);
  return isActive ? { active: own[0], offered: [] } : { active: undefined, offered: own };
}

/** The tasks that a session can be working on. */
export async function heldTasks(workspace: Workspace): Promise<Task[]> {
  const held = await workspace.project.extension?.heldTasks(workspace) ??
    (await workspace.tasks.open()).filter(({ status }) => status === "doing");
  return held.filter(({ trace }) => trace !== undefined);
}

/** Whether a task is bound to a Codex session other than the caller's. Outside Codex, no session is in the way. */
export function isHeldElsewhere({ session }: Workspace, { trace }: Task): boolean {
  return session !== undefined && trace?.session !== undefined && trace.session !== session;
}
