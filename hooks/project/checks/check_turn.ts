import { t } from "../../messages/mod.ts";
import { isFromFuture } from "../disk/clock.ts";
import { withTimeLimit } from "../disk/time_limit.ts";
import { listCandidates } from "../knowledge/candidate.ts";
import { findActivity, isHeldElsewhere } from "../tasks/active_task.ts";
import type { Task } from "../tasks/tasks.ts";
import { isOwn, type Workspace } from "../workspace.ts";
import { checkCandidates } from "./candidates.ts";
import type { Finding } from "./finding.ts";
import { checkLayout } from "./layout_checks.ts";
import { checkSecrets } from "./secrets.ts";
import { findText, findTextOutsideTasks } from "./shared_text.ts";
import { checkTasks } from "./task_checks.ts";
import { findChanged, RECENTLY_DONE, unexplained, untracedFinding } from "./untraced.ts";

export interface Turn {
  start: number;
  /** When a command that the guard could not judge ran with no active task. */
  notedAt: number | undefined;
}

export interface TurnReport {
  findings: Finding[];
  /** Files that changed with no sign that the agent did it: a person's edit or a sync, most likely. */
  changedNearby: string[];
}

const RECENT_MS = 10 * 60_000;
const RECENT_CANDIDATES = 200;
const QUICK_LOOK_MS = 300;

/** What `Stop` checks, in order of importance. Other people's tasks are left to their sessions and to the summary. */
export async function checkTurn(workspace: Workspace, turn: Turn): Promise<TurnReport> {
  const { gaps, tasks } = workspace;
  const { stages } = t.checks;
  const recently = Math.min(turn.start, Date.now() - RECENT_MS);
  const own = (all: Task[]): Task[] => all.filter((task) => isOwn(workspace, task));
  const secretsIn = async (some: Task[]): Promise<Finding[]> =>
    checkSecrets(workspace, await findText(workspace, some.map(({ path }) => path), recently));
  const findings: Finding[] = [];
  const run = async (stage: string, check: () => Promise<Finding[]>): Promise<void> => {
    for (const finding of await gaps.stage(stage, check) ?? []) findings.push(finding);
  };

  const open = own(await tasks.open());
  await run(stages.tasks, async () => (await Promise.all([checkTasks(workspace, open), secretsIn(open)])).flat());

  let done: Task[] = [];
  await run(stages.done, async () => {
    done = own(await tasks.recentlyDone(RECENTLY_DONE));
    const justDone = done.filter(({ file }) => file === undefined || file.modified >= recently);
    return [...await checkTasks(workspace, done), ...await secretsIn(justDone)];
  });

  const isCovered = (await findActivity(workspace)).active !== undefined ||
    [...open, ...done].some((task) => coversTurn(workspace, task, turn.start));
  if (!isCovered && turn.notedAt !== undefined) {
    await run(
      stages.changes,
      async () =>
        untracedFinding(workspace, await unexplained(workspace, await findChanged(workspace, turn.notedAt!, "all"))),
    );
  }

  await run(stages.shared, async () => {
    const [layout, ids, texts] = await Promise.all([
      checkLayout(workspace),
      listCandidates(workspace),
      findTextOutsideTasks(workspace, recently),
    ]);
    return [
      ...layout,
      ...await checkCandidates(workspace, ids.slice(-RECENT_CANDIDATES)),
      ...await checkSecrets(workspace, texts),
    ];
  });

  if (isCovered || turn.notedAt !== undefined) return { findings, changedNearby: [] };
  const nearby = await gaps.stage(stages.changes, async () => {
    const deadline = performance.now() + QUICK_LOOK_MS;
    return unexplained(
      workspace,
      await withTimeLimit({ deadline }, () => findChanged(workspace, turn.start, "unfinished")),
    );
  });
  return { findings, changedNearby: nearby?.map(({ path }) => path) ?? [] };
}

/** A task that this session worked on and handed in, finished or blocked during the turn. One filed for later is not. */
function coversTurn(workspace: Workspace, task: Task, start: number): boolean {
  const wasTouched = task.file !== undefined && task.file.modified >= start && !isFromFuture(task.file);
  return wasTouched && task.status !== "new" && !isHeldElsewhere(workspace, task);
}
