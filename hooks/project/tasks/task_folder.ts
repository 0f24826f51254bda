import { Vocabulary } from "../../lib/markdown/vocabulary.ts";
import { nameKey, nameKeys } from "../ids.ts";
import type { IgnoreList } from "../ignore_list.ts";
import { TRACE_FILE, WORK } from "../layout.ts";

export const STATUSES = ["new", "doing", "review", "done", "blocked"] as const;

export type Status = typeof STATUSES[number];

/** In order of importance, for when time is short. */
export const OPEN_STATUSES: readonly Status[] = ["doing", "review", "blocked", "new"];

/** A trace is written with the folder's name, and read with Light's names and their everyday forms too. */
const NAMES = new Vocabulary<Status>({
  new: ["new", "new", "новая", "новый"],
  doing: ["doing", "doing", "в работе", "in progress"],
  review: ["review", "review", "на проверке", "in review"],
  done: [
    "done",
    "done",
    "готово",
    "готова",
    "выполнено",
    "выполнена",
    "завершено",
    "завершена",
    "completed",
    "finished",
  ],
  blocked: ["blocked", "blocked", "заблокировано", "заблокирована"],
});

export function isStatus(name: string | undefined): name is Status {
  return STATUSES.some((status) => status === name);
}

/** Reads a status, past a mark before it or a remark after it: `✅ Готово (25.12)`. */
export function readStatus(text: string): Status | undefined {
  return NAMES.read(/[a-zа-яё][a-zа-яё\s]*/i.exec(text.normalize("NFC"))?.[0] ?? "");
}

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

const TASK_PATH = new RegExp(`^${WORK}/(${STATUSES.join("|")})/([^/]+)(?:/(.*))?$`, "s");

/** The task folder that a path is in, and the rest of the path. */
export function splitTaskPath(path: string): { folder: TaskFolder; rest: string } | undefined {
  const match = TASK_PATH.exec(path);
  return match ? { folder: taskFolder(match[1] as Status, match[2]!), rest: match[3] ?? "" } : undefined;
}

const TASK_FOLDER = new RegExp(`${WORK}/(?:${STATUSES.join("|")})/[^/]+/`, "y");

/** The `rest` of {@link splitTaskPath}, or nothing. It is cheap enough to ask of every file in the project. */
export function pathInTask(path: string): string {
  TASK_FOLDER.lastIndex = 0;
  return TASK_FOLDER.test(path) ? path.slice(TASK_FOLDER.lastIndex) : "";
}

/** The task that a link means, whatever status it had: `work/<any status>/<ID>/…` or `work/<ID>/…`. */
export function splitTaskLink(path: string): { id: string; rest: string } | undefined {
  const [top, ...below] = path.split("/");
  const [id, ...rest] = isStatus(below[0]) ? below.slice(1) : below;
  return top === WORK && id ? { id, rest: rest.join("/") } : undefined;
}

/** What one status folder holds. `done` may hold thousands of tasks, so they are sorted only for a caller that needs them all. */
export class StatusFolder {
  /** The files that lie in it directly. */
  readonly files: string[] = [];
  readonly #ids = new Map<string, string>();
  #folders?: TaskFolder[];

  constructor(readonly status: Status, entries: readonly Deno.DirEntry[], ignored: IgnoreList) {
    const prefix = `${WORK}/${status}/`;
    const ids: string[] = [];
    for (const { name, isDirectory, isSymlink } of entries) {
      if (isSymlink || ignored(isDirectory ? `${prefix}${name}/` : prefix + name)) continue;
      if (!isDirectory) this.files.push(prefix + name);
      else if (!name.startsWith(".")) ids.push(name);
    }
    nameKeys(ids).forEach((key, i) => this.#ids.set(key, ids[i]!));
    this.files.sort();
  }

  get size(): number {
    return this.#ids.size;
  }

  /** By ID, which is to say oldest first. */
  get folders(): readonly TaskFolder[] {
    return this.#folders ??= this.newest(this.size);
  }

  /** The last of {@link folders}. */
  newest(count: number): TaskFolder[] {
    return [...this.#ids.values()].sort().slice(-count).map((id) => taskFolder(this.status, id));
  }

  find(id: string): TaskFolder | undefined {
    const name = this.#ids.get(nameKey(id));
    return name === undefined ? undefined : taskFolder(this.status, name);
  }
}
