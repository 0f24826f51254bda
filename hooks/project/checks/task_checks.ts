import { inParallel } from "../../lib/disk/in_parallel.ts";
import { followResults } from "../history/follow_results.ts";
import { nameKey } from "../ids.ts";
import { isKept, readDecision } from "../knowledge/decision.ts";
import { hasContent, withContent } from "../tasks/find_task.ts";
import { tracePath } from "../tasks/task_folder.ts";
import type { Task } from "../tasks/tasks.ts";
import { findFlaws, traceFlaws } from "../tasks/trace.ts";
import type { TaskCheck, Workspace } from "../workspace.ts";
import { findTraceCopies, mergeConflicts } from "./conflict_copies.ts";
import { aboutTask, type Finding } from "./finding.ts";
import { checkMessages } from "./messages.ts";
import { findMisplacedIn } from "./misplaced_tasks.ts";

const JUST_NAMED_MS = 3_600_000;

/** A task folder that holds work has a trace, or at least conflict copies of one. */
const traceExists: TaskCheck = async (task, workspace) => {
  if (task.trace !== undefined || !await hasContent(workspace, task)) return [];
  if ((await findTraceCopies(task, workspace)).length > 0) return [];
  // `work/done/2025/` may be where somebody has put that year's tasks.
  const below = await findMisplacedIn(workspace, task.path);
  return below.length > 0 ? below : [aboutTask(task, "no-trace", checkMessages.noTrace(task.path))];
};

/** A trace has every part, in order. */
const traceComplete: TaskCheck = (task) => {
  if (task.trace === undefined) return [];
  const flaws = traceFlaws(task.trace);
  if (flaws.length === 0) return [];
  // The mismatch's ID comes from the flaws, not their wording, so a new language or line number does not change it.
  return [aboutTask(task, "incomplete-trace", checkMessages.incomplete(tracePath(task), flaws), findFlaws(task.trace))];
};

/** A trace gives the status and the ID that its folder has. */
const traceMatchesFolder: TaskCheck = (task) => {
  const { trace, id, path, status } = task;
  const findings: Finding[] = [];
  const written = trace?.record.value("status");
  if (written !== undefined && trace?.status !== status) {
    const wording = checkMessages.statusDiffers({ id, path, written, folder: status });
    findings.push(aboutTask(task, "status-mismatch", wording, trace?.status ?? "unknown"));
  }
  if (trace?.id !== undefined && nameKey(trace.id) !== nameKey(id)) {
    findings.push(aboutTask(task, "id-mismatch", checkMessages.idDiffers(path, trace.id)));
  }
  return findings;
};

/** An ID is in one status folder. Each copy gives the same finding, so it is reported once. */
const idIsUnique: TaskCheck = async (task, workspace) => {
  const folders = await workspace.tasks.locate(task.id);
  if (folders.length < 2) return [];
  const paths = (await withContent(workspace, folders)).map(({ path }) => path);
  return paths.length > 1 ? [{ ...aboutTask(task, "duplicate-id", checkMessages.duplicate(paths)), paths }] : [];
};

/** A task that is handed in or finished names results, and they exist, if not always where it says. */
export const resultsExist: TaskCheck = async (task, workspace) => {
  if (task.trace === undefined || (task.status !== "review" && task.status !== "done")) return [];
  if (task.trace.onlyTidied || isCancelled(task)) return [];
  const results = await followResults(workspace, task);
  if (results.length === 0) return [aboutTask(task, "missing-result", checkMessages.noResult(task))];
  // A result that was named just now has had no time to move out of sight.
  const isFresh = Date.now() - (task.file?.modified ?? Date.now()) < JUST_NAMED_MS;
  const lost = results.filter(({ path, isUnsure }) => path === undefined && (isFresh || !isUnsure))
    .filter(({ deletedBy, mayBeRenamed }) => deletedBy === undefined && !mayBeRenamed)
    .map(({ written }) => written);
  return lost.length > 0 ? [aboutTask(task, "missing-result", checkMessages.lostResult(task, lost), lost.length)] : [];
};

/** A finished task names its candidates, or says why there is nothing to keep. */
export const knowledgeDecided: TaskCheck = async (task, workspace) => {
  if (task.trace === undefined || task.status !== "done" || isCancelled(task)) return [];
  const decision = readDecision(task.trace.knowledge ?? "");
  if (decision.kind !== "candidates") {
    const isDecided = decision.kind === "declined" && decision.hasReason;
    return isDecided ? [] : [aboutTask(task, "no-knowledge-decision", checkMessages.noDecision(task))];
  }
  const kept = await Promise.all(decision.ids.map((id) => isKept(workspace, id)));
  const lost = decision.ids.filter((_, i) => !kept[i]);
  return lost.length > 0 ? [aboutTask(task, "missing-candidate", checkMessages.lostCandidate(task, lost), lost)] : [];
};

function isCancelled({ status, trace }: Task): boolean {
  return status === "done" && trace?.cancelled !== undefined;
}

/** What a task must satisfy to enter `review` or `done`. */
const READINESS: readonly TaskCheck[] = [traceComplete, resultsExist, knowledgeDecided];

/** `SessionStart`, `Stop` and `tfw check` run these on each task that they look at. */
const TASK_CHECKS: readonly TaskCheck[] = [traceExists, traceMatchesFolder, ...READINESS, findTraceCopies, idIsUnique];

/** A task that could not be read gives no findings, because it is already reported as a gap. */
export async function checkTask(workspace: Workspace, task: Task): Promise<Finding[]> {
  if (task.unread !== undefined) return [];
  // Whatever else is wrong with such a trace may be wrong with only one of its versions.
  const findings = mergeConflicts(tracePath(task), task.trace?.record.text ?? "", task.owner);
  if (findings.length > 0) return findings;
  for (const check of workspace.project.extension?.taskChecks(TASK_CHECKS) ?? TASK_CHECKS) {
    findings.push(...await workspace.gaps.attempt(async () => await check(task, workspace)) ?? []);
  }
  return findings;
}

export async function checkTasks(workspace: Workspace, tasks: readonly Task[]): Promise<Finding[]> {
  return (await inParallel(tasks, (task) => checkTask(workspace, task))).flat();
}

/** Why a task may not have its new status. Pass the task as it would be after the move. */
export async function checkReadiness(workspace: Workspace, task: Task): Promise<Finding[]> {
  if (task.status !== "review" && task.status !== "done") return [];
  return (await Promise.all(READINESS.map((check) => check(task, workspace)))).flat();
}
