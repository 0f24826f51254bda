import { isAbsolute } from "pathe";
import { UsageError } from "../lib/cli/command.ts";
import { Refusal } from "../lib/refusal.ts";
import { matchId, matchWords } from "../project/ids.ts";
import { listCandidates } from "../project/knowledge/candidate.ts";
import { readDecision } from "../project/knowledge/decision.ts";
import { type Fact, isCurrent, readFacts } from "../project/knowledge/facts.ts";
import { knowledgeMessages } from "../project/knowledge/messages.ts";
import { actorName, identify } from "../project/people/profile.ts";
import { findResult } from "../project/tasks/results.ts";
import type { TaskFolder } from "../project/tasks/task_folder.ts";
import type { Workspace } from "../project/workspace.ts";
import { commandMessages } from "./messages.ts";

/** The paths from the root that `--result` names: from the task's folder, from the folder the command runs in, or from the root. */
export function findTypedResults(
  workspace: Workspace,
  task: TaskFolder,
  cwd: string,
  typed: readonly string[],
): Promise<string[]> {
  return Promise.all(typed.map(async (name) => {
    const fromHere = isAbsolute(name) ? undefined : await findResult(workspace, task, `${cwd}/${name}`);
    const fromTask = await findResult(workspace, task, name);
    const path = fromTask?.startsWith(`${task.path}/`) ? fromTask : fromHere ?? fromTask;
    if (path === undefined) throw new Refusal("missing-result", commandMessages.noSuchResult(name));
    return path;
  }));
}

/** The value of `--knowledge`, with a part of a candidate's ID made whole. */
export async function spellOutDecision(workspace: Workspace, decision: string): Promise<string> {
  if (readDecision(decision).kind === "declined") return decision;
  return matchId(await listCandidates(workspace), decision) ?? decision;
}

/** The one fact that `query` means: its path, a part of its ID, or words of a current fact. */
export async function findFact(workspace: Workspace, query: string): Promise<Fact> {
  const facts = await readFacts(workspace);
  const id = matchId(facts.map(({ id }) => id), query.replace(/^.*[/\\](?=.*\.md$)|\.md$/g, "")) ??
    await matchWords(facts.filter(isCurrent).map(({ id, text }) => ({ id, title: text })), query);
  const fact = facts.find((fact) => fact.id === id);
  if (fact !== undefined) return fact;
  throw workspace.gaps.unread.find(({ path }) => path.includes(query)) ??
    new Refusal("no-such-fact", knowledgeMessages.notFound(query));
}

/** The actor that a handle or a display name means. */
export function findPerson({ profiles }: Workspace, typed: string): string {
  const person = identify(profiles, typed);
  if (person === undefined) {
    throw new Refusal("no-such-person", commandMessages.noSuchPerson(typed, profiles.map(actorName)));
  }
  return person;
}

/** Numbers counted from 1, given as `1 2` or `1,2`. */
export function readNumbers(label: string, typed: readonly string[]): number[] {
  const words = typed.flatMap((text) => text.split(/[\s,]+/)).filter(Boolean);
  const wrong = words.find((word) => !/^[1-9]\d{0,5}$/.test(word));
  if (wrong !== undefined) throw new UsageError(commandMessages.notANumber(label, wrong));
  return words.map(Number);
}

/** The start of a day given as `2026-12-25` or `25.12.2026`, in local time and in the form of a log's entries. */
export function readDate(label: string, typed: string): string {
  const day = typed.trim().replace(/^(\d\d)\.(\d\d)\.(\d{4})$/, "$3-$2-$1");
  // `Date` takes 30 February for a day in March.
  if (new Date(`${day}T00:00Z`).toJSON()?.slice(0, 10) !== day) {
    throw new UsageError(commandMessages.notADate(label, typed));
  }
  return `${day} 00:00`;
}
