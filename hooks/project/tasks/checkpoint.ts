import { t } from "../../messages/mod.ts";
import { type FoundFile, newestFirst, walk } from "../disk/walk.ts";
import { pathFrom } from "../disk/real_path.ts";
import { fingerprint } from "../hash.ts";
import { WORK } from "../layout.ts";
import { appendToSection } from "../records/edit.ts";
import { logStamp } from "../records/stamp.ts";
import { clip, oneLine } from "../records/user_text.ts";
import { maskSecrets } from "../risk/mask_secrets.ts";
import type { Workspace } from "../workspace.ts";
import type { TracedTask } from "./find_task.ts";
import { type TaskFolder, tracePath } from "./task_path.ts";
import { lastLogEntry, nextStep, openCriteria, type TraceRecord } from "./trace.ts";

export interface Compaction {
  turn: string | undefined;
  manual: boolean;
}

export interface ChangedFiles {
  files: FoundFile[];
  complete: boolean;
}

/** A count rather than a time, so that a repeated event sees the same files. */
const ENTRIES_TO_SEE = 300;
const MAX_QUOTE = 600;

/** The task's own files, and what changed outside `work/` in this turn as far as a short look goes; newest first. */
export async function findChangedFiles(workspace: Workspace, task: TaskFolder, since: number): Promise<ChangedFiles> {
  const { disk, gaps, ignored } = workspace;
  const walks = await Promise.all([
    walk(disk, [task.path], {
      gaps,
      budget: ENTRIES_TO_SEE,
      skip: (path) => ignored(path) || path === tracePath(task),
    }),
    walk(disk, [""], { gaps, budget: ENTRIES_TO_SEE, skip: (path) => ignored(path) || path === `${WORK}/`, since }),
  ]);
  return {
    files: walks.flatMap(({ files }) => files).sort(newestFirst),
    complete: walks.every(({ complete }) => complete),
  };
}

/** The trace with a checkpoint of its present state, unless this turn already saved that very state. */
export async function withCheckpoint(
  task: TracedTask,
  changed: ChangedFiles,
  compaction: Compaction,
): Promise<TraceRecord> {
  const { trace, trace: { record } } = task;
  const log = record.entries(record.section("log"));
  const state = [
    compaction.turn,
    trace.session,
    trace.goal,
    trace.criteria,
    trace.plan,
    trace.results,
    log,
    changed.files,
  ];
  const marker = `<!-- tfw:checkpoint:${await fingerprint(state)} -->`;
  if (record.lines.some(({ text }) => text.trim() === marker)) return record;

  const quote = async (text: string | undefined): Promise<string | undefined> =>
    text ? clip(oneLine(await maskSecrets(text)), MAX_QUOTE) : undefined;
  const lines = t.tasks.checkpoint({
    time: logStamp(),
    manual: compaction.manual,
    criteria: await quote(openCriteria(trace).join("; ")),
    last: await quote(lastLogEntry(trace)),
    next: await quote(nextStep(trace)),
    files: await quote(changed.files.map(({ path }) => pathFrom(task.path, path) ?? path).join(", ")),
    complete: changed.complete,
  });
  return appendToSection(record, "checkpoints", [marker, ...lines.map((line) => `- ${line}`)]);
}
