import { TRACE_FILE, WORK } from "../layout.ts";
import { isStatus, type Status } from "./status.ts";

/** The folder is the truth about a task's ID and status. */
export interface TaskFolder {
  id: string;
  status: Status;
  path: string;
}

export function taskFolder(status: Status, id: string): TaskFolder {
  return { id, status, path: `${WORK}/${status}/${id}` };
}

export function tracePath({ path }: TaskFolder): string {
  return `${path}/${TRACE_FILE}`;
}

/** The task folder that a path is in, and the rest of the path. */
export function splitTaskPath(path: string): { folder: TaskFolder; rest: string } | undefined {
  const [top, status, id, ...rest] = path.split("/");
  return top === WORK && isStatus(status) && id ? { folder: taskFolder(status, id), rest: rest.join("/") } : undefined;
}

/** The task that a link means, whatever status it had: `work/<any status>/<ID>/…` or `work/<ID>/…`. */
export function splitTaskLink(path: string): { id: string; rest: string } | undefined {
  const [top, ...below] = path.split("/");
  const [id, ...rest] = isStatus(below[0]) ? below.slice(1) : below;
  return top === WORK && id ? { id, rest: rest.join("/") } : undefined;
}
