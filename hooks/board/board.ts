import type { UnreadableReason } from "../lib/disk/messages.ts";
import type { Language } from "../lib/language.ts";
import type { ListItem } from "../lib/markdown/lines.ts";
import type { Difference } from "../project/history/listing.ts";
import type { Task, TaskState } from "../project/tasks/tasks.ts";
import type { MismatchJson, TaskJson } from "../project/views.ts";
import type { Workspace } from "../project/workspace.ts";
import type { NoDiff, Restoring } from "./messages.ts";

/** What the terminal, the page and `--json` all show. Secrets are masked in it; its text is otherwise as typed. */
export type Board = {
  name: string;
  edition: string;
  language: Language;
  goal: string | null;
  /** The person at this device, if that is known. */
  viewer: Owner | null;
  /** Everybody who owns a task, by display name. */
  owners: Owner[];
  goals: BoardGoal[];
  /** Newest first, as are the facts. */
  tasks: BoardTask[];
  facts: BoardFact[];
  mismatches: MismatchJson[];
  unread: { path: string; reason: UnreadableReason; message: string }[];
};

export interface Owner {
  /** `null` stands for the tasks that name nobody. */
  handle: string | null;
  name: string;
}

export interface BoardTask extends TaskJson, Pick<TaskDetails, "badges" | "reason" | "card"> {
  /** `null` while there is nothing to add to its status. */
  standing: Standing | null;
  /** Whose move it is, if it is in review or has come back from one. */
  waits: "viewer" | "others" | null;
  findings: Finding[];
  plan: ListItem[];
  log: string[];
  /** The latest of its log, comments and history, oldest first. */
  events: BoardEvent[];
  /** As the trace names them, and where they are now. */
  results: string[];
  files: ResultFile[];
  changes: ChangedFile[];
  /** `null` when it is absent or could not be read. */
  trace: string | null;
  /** The IDs of the board's mismatches that lie in its folder. */
  mismatches: string[];
}

/** `good` is only for what somebody has accepted and is still true. */
export type Tone = "plain" | "good" | "warning" | "bad";

/** A few words that make sense without their label. */
export interface Badge {
  label: string;
  text: string;
  tone: Tone;
}

/** What is true of a task, which may be less than its status says. */
export interface Standing extends Omit<Badge, "label"> {
  /** Stable, for programs. */
  kind: string;
  reason?: string;
}

/** A fault that a reviewer found. */
export interface Finding {
  severity: Omit<Badge, "label">;
  place: string;
  expected: string;
  observed: string;
}

export interface BoardEvent {
  /** Local, as in `2026-12-25 10:15`. */
  time?: string;
  /** A display name. */
  author?: string;
  /** What happened, in our words, and what somebody wrote. Either may be absent. */
  label?: string;
  text?: string;
}

export interface ResultFile {
  written: string;
  /** From the root; `null` if it is nowhere to be found. */
  path: string | null;
  kind: "file" | "folder" | "outside" | "missing" | "deleted";
  /** The first files of a folder. */
  inside: string[];
}

/** What a task did to one file, all told. */
export interface ChangedFile extends Pick<Difference, "path" | "kind" | "from"> {
  time: string;
  by: "agent" | "unknown";
  /** Whether there is a file at `path` now, inside the root. */
  exists: boolean;
  restoring: Restoring;
  /** Only on the page: the lines of a unified diff, or why there is none. */
  diff?: string[] | NoDiff;
}

/** A change that an edition knows of, and the record of changes may not, as when hooks were off. */
export interface KnownChange extends Pick<ChangedFile, "path" | "kind"> {
  /** ISO 8601. */
  time: string;
  /** Whether these are the bytes that the task left. */
  isAsLeft(bytes: Uint8Array): Promise<boolean>;
  /** The text that the task found, if that was kept. */
  readBefore(): Promise<string | undefined>;
}

export interface BoardFact {
  id: string;
  text: string;
  basis: string | null;
  /** A task's ID, or any other words. */
  source: string | null;
  author: string | null;
  time: string;
  /** Another current fact replaces the same one. */
  disputed: boolean;
}

export interface TaskDetails {
  /** For each criterion, whether it counts as met. */
  met: boolean[];
  /** As `Extension.proveState` gives it. */
  proved: TaskState;
  /** Default: what Assisted makes of the task's state. */
  standing?: Standing;
  findings: Finding[];
  events: BoardEvent[];
  badges: Badge[];
  /** Why it is blocked, if the edition keeps that outside the log. */
  reason?: string;
  /** The badges' facts, for programs. */
  card?: Readonly<Record<string, unknown>>;
}

export interface BoardGoal {
  id: string;
  title: string;
  /** What the finished whole looks like. */
  image: string | null;
  /** Stable, for programs; the badge says it in words. */
  state: string;
  badge: Badge;
  /** Cancelled tasks are not counted, and only those that are proved are `done`. */
  tasks: { done: number; all: number };
  /** The IDs of all its tasks. */
  cards: string[];
  /** What the last verdict says is lacking. */
  left: string[];
  verdicts: BoardEvent[];
}

/** What an edition above Assisted adds to the board. */
export interface BoardEdition {
  details(workspace: Workspace, task: Task, goals: readonly BoardGoal[]): Promise<TaskDetails | undefined>;
  changes(workspace: Workspace, task: Task): Promise<KnownChange[]>;
  goals(workspace: Workspace): Promise<BoardGoal[]>;
}
