import { inParallel } from "../disk/in_parallel.ts";
import type { Task } from "../tasks/tasks.ts";
import type { Workspace } from "../workspace.ts";
import { noTraceCopies } from "./conflict_copies.ts";
import type { Finding, TaskCheck } from "./finding.ts";
import { idIsUnique } from "./id_is_unique.ts";
import { knowledgeDecided } from "./knowledge_decided.ts";
import { resultsExist } from "./results_exist.ts";
import { traceComplete } from "./trace_complete.ts";
import { traceExists } from "./trace_exists.ts";
import { traceMatchesFolder } from "./trace_matches_folder.ts";

/** What a task must satisfy to enter `review` or `done`. */
const READINESS: readonly TaskCheck[] = [traceComplete, resultsExist, knowledgeDecided];

/** `SessionStart`, `Stop` and `tfw check` run these on each task that they look at. */
const TASK_CHECKS: readonly TaskCheck[] = [traceExists, traceMatchesFolder, ...READINESS, noTraceCopies, idIsUnique];

/** An unread task gives no findings: it is a gap already. */
export async function checkTask(workspace: Workspace, task: Task): Promise<Finding[]> {
  if (task.unread !== undefined) return [];
  const findings: Finding[] = [];
  for (const check of workspace.project.extension?.taskChecks(TASK_CHECKS) ?? TASK_CHECKS) {
    findings.push(...await workspace.gaps.attempt(async () => await check(task, workspace)) ?? []);
  }
  return findings;
}

export async function checkTasks(workspace: Workspace, tasks: readonly Task[]): Promise<Finding[]> {
  return (await inParallel(tasks, (task) => checkTask(workspace, task))).flat();
}

/** What stands between a task, as it would be after a move, and its new status. */
export async function checkReadiness(workspace: Workspace, task: Task): Promise<Finding[]> {
  if (task.status !== "review" && task.status !== "done") return [];
  return (await Promise.all(READINESS.map((check) => check(task, workspace)))).flat();
}
