import type { Stage } from "../gaps.ts";
import { allowForUnrecorded } from "../history/follow_results.ts";
import type { Look } from "../history/settle.ts";
import { candidatePath, listCandidates } from "../knowledge/candidate.ts";
import { isHeldElsewhere } from "../tasks/find_task.ts";
import { splitTaskPath, tracePath } from "../tasks/task_folder.ts";
import type { Task } from "../tasks/tasks.ts";
import { isInDoubt, isOwn, type Workspace } from "../workspace.ts";
import { checkCandidates } from "./candidates.ts";
import { checkChangedFiles } from "./changed_files.ts";
import type { Finding } from "./finding.ts";
import { checkLayout } from "./layout_checks.ts";
import { checkSecrets } from "./secrets.ts";
import { checkTasks } from "./task_checks.ts";
import { findUntraced } from "./untraced.ts";

export interface Turn {
  start: number;
  /** What its calls changed; `undefined` if none of them could write. */
  look: Look | undefined;
}

/** How many finished tasks and candidates are checked, besides those that the turn wrote to. The others are left to `tfw check`. */
const JUST_DONE = 10;
const RECENT_CANDIDATES = 20;

/** What `Stop` checks, in order of importance. Another person's or chat's task is left to them and to the summary. */
export async function checkTurn(workspace: Workspace, { start, look }: Turn): Promise<Finding[]> {
  const { gaps, tasks } = workspace;
  allowForUnrecorded(workspace, look?.fresh.map(({ change }) => change) ?? []);
  const touched = new Set(look?.touched.flatMap((path) => splitTaskPath(path)?.folder.id ?? []));
  const own = (all: Task[]): Task[] =>
    all.filter((task) => isOwn(workspace, task) && (touched.has(task.id) || !isHeldElsewhere(workspace, task)));
  // Traces are in memory anyway, and a person or a checkpoint changes one with no tool call.
  const searched = new Set<string>();
  const checkWhole = async (some: Task[]): Promise<Finding[]> => {
    const traces = some.filter(({ file }) => file !== undefined && file.modified >= start).map(tracePath);
    for (const path of traces) searched.add(path);
    return [...await checkTasks(workspace, some), ...await checkSecrets(workspace, traces, some)];
  };
  const findings: Finding[] = [];
  const run = async (stage: Stage, check: () => Promise<Finding[]>): Promise<void> => {
    for (const finding of await gaps.stage(stage, check) ?? []) findings.push(finding);
  };

  const open = own(await tasks.open());
  await run("tasks", () => checkWhole(open));

  let done: Task[] = [];
  await run("done", async () => {
    const suspects = [...touched, ...await workspace.project.extension?.unfinished(workspace) ?? []];
    const folders = (await Promise.all(suspects.map((id) => tasks.locate(id)))).flat();
    done = own([
      ...new Set([
        ...await tasks.readAll(folders.filter(({ status }) => status === "done")),
        ...await tasks.recentlyDoneAmongNewest(JUST_DONE),
      ]),
    ]);
    return checkWhole(done);
  });

  await run("changes", async () => {
    const untraced = await findUntraced(workspace, look);
    return mayMissTask(workspace, [...await tasks.open(), ...done]) ? [] : untraced;
  });

  await run("shared", async () => {
    const [layout, ids] = await Promise.all([checkLayout(workspace), listCandidates(workspace)]);
    return [
      ...layout,
      ...await checkCandidates(
        workspace,
        ids.filter((id, i) => i >= ids.length - RECENT_CANDIDATES || look?.touched.includes(candidatePath(id))),
      ),
    ];
  });

  if (look !== undefined) await run("secrets", () => checkChangedFiles(workspace, look, searched));
  return findings;
}

/** Whether a task that could not be read might explain a changed file. If so, nobody is blamed for it. */
function mayMissTask(workspace: Workspace, tasks: readonly Task[]): boolean {
  const { unreached } = workspace.gaps;
  return isInDoubt(workspace) || unreached.has("tasks") || unreached.has("done") ||
    tasks.some((task) => task.unread !== undefined && (task.unread.reason === "stuck" || isOwn(workspace, task)));
}
