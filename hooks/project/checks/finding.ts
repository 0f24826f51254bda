import type { Task } from "../tasks/tasks.ts";
import type { Workspace } from "../workspace.ts";

/** What is wrong, and how to mend it. */
export interface Wording {
  message: string;
  fix: string;
}

/** A place where the files disagree with the rules. */
export interface Finding extends Wording {
  /** Stable, for programs. */
  kind: string;
  paths: string[];
  /** What tells this occurrence from another of the same kind at the same paths. */
  detail?: unknown;
  /** The actor who answers for it, if the files name one. */
  owner: string | undefined;
}

export type TaskCheck = (task: Task, workspace: Workspace) => Finding[] | Promise<Finding[]>;

export type LayoutCheck = (workspace: Workspace) => Promise<Finding[]>;

/** A finding about a task as a whole. */
export function aboutTask(task: Task, kind: string, wording: Wording, detail?: unknown): Finding {
  return { kind, paths: [task.path], detail, owner: task.owner, ...wording };
}
