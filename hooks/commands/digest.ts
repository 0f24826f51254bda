import { inParallel } from "../lib/disk/in_parallel.ts";
import { oneLine } from "../lib/markdown/user_text.ts";
import { logStamp } from "../project/ids.ts";
import { findConflicts, isCurrent, readFacts } from "../project/knowledge/facts.ts";
import { changesOfProject, netChanges, type RecordedChange } from "../project/history/record.ts";
import { settleIfPending } from "../project/history/settle.ts";
import { followResults } from "../project/history/follow_results.ts";
import { displayName } from "../project/people/profile.ts";
import { taskState } from "../project/tasks/state.ts";
import { lines, provedTaskJson, type TaskJson, unreadJson } from "../project/views.ts";
import type { Workspace } from "../project/workspace.ts";
import { defineCommand } from "./context.ts";
import { digestMessages } from "./digest_messages.ts";
import { readDate } from "./typed_values.ts";

const WEEK_MS = 7 * 24 * 3_600_000;
/** The page stays a page after a task that renames a thousand scans. */
const FILES_SHOWN = 30;

type Change = Pick<RecordedChange, "path" | "kind"> & Record<"from" | "task" | "actor", string | null>;
type Learned = { id: string; fact: string; disputed: boolean };
type Row = TaskJson & { results: string[] };

export const digest = defineCommand({
  about: () => digestMessages.about,
  signature: { options: { since: "optional" } },
  async run(args, context) {
    const since = readDate("--since", args.since ?? logStamp(new Date(Date.now() - WEEK_MS)).slice(0, 10));
    const workspace = await context.read();
    await settleIfPending(workspace);
    const [rows, changes, facts] = await Promise.all([
      readRows(workspace, since),
      readChanges(workspace, since),
      readLearned(workspace, since),
    ]);
    const isWaiting = ({ status, returned, outcome }: Row): boolean =>
      status === "review" || (status === "done" ? outcome === null : status !== "blocked" && returned !== null);
    const tasks = {
      finished: rows.filter(({ outcome }) => outcome === "achieved"),
      cancelled: rows.filter(({ outcome }) => outcome === "cancelled"),
      waiting: rows.filter(isWaiting),
      blocked: rows.filter(({ status }) => status === "blocked"),
      doing: rows.filter((row) => row.status === "doing" && !isWaiting(row)),
    };

    const nameOf = (actor: string | null): string | null => actor && displayName(workspace.profiles, actor);
    const describe = (row: Row): string =>
      digestMessages.task({
        ...row,
        title: row.title ?? row.id,
        owner: nameOf(row.owner),
        reviewer: nameOf(row.reviewer),
        acceptedBy: nameOf(row.acceptedBy),
        returned: row.returned && { ...row.returned, by: nameOf(row.returned.by)! },
      });
    const { headings } = digestMessages;
    const sections = [
      ...Object.entries(tasks).map(([name, some]) => section(headings[name as keyof typeof tasks], some.map(describe))),
      section(headings.changes, changes.map(digestMessages.change), FILES_SHOWN),
      section(headings.facts, facts.map(({ fact, disputed }) => disputed ? digestMessages.disputed(fact) : fact)),
    ].filter(Boolean);
    const gaps = workspace.gaps.describe();
    return {
      text: lines(
        `# ${digestMessages.title(since.slice(0, 10))}`,
        ...sections.length > 0 ? sections : [`\n${digestMessages.nothing}`],
        gaps && `\n${gaps}`,
      ),
      json: { since: since.slice(0, 10), ...tasks, changes, facts, unread: unreadJson(workspace.gaps) },
    };
  },
});

function section(heading: string, items: readonly string[], limit: number = Infinity): string | false {
  const shown = items.length > limit ? [...items.slice(0, limit), digestMessages.more(items.length - limit)] : items;
  return items.length > 0 && lines(`\n## ${heading} (${items.length})\n`, ...shown.map((item) => `- ${oneLine(item)}`));
}

/** What the agent did to each file in the period, all told. */
async function readChanges(workspace: Workspace, since: string): Promise<Change[]> {
  const recorded = await changesOfProject(workspace, new Date(since).getTime());
  return netChanges(recorded.filter(({ by }) => by === "agent"))
    .map(({ path, kind, from = null, task = null, actor = null }) => ({ path, kind, from, task, actor }));
}

/** Every task that is under way, and those that were closed in the period, in the order in which they last moved. */
async function readRows(workspace: Workspace, since: string): Promise<Row[]> {
  const { tasks, gaps } = workspace;
  const rows = await inParallel(await tasks.folders(), async (folder) => {
    const task = await tasks.peek(folder);
    if (task.trace === undefined || (task.status === "done" && taskState(workspace, task).moved! < since)) return [];
    const results = await gaps.attempt(() => followResults(workspace, task)) ?? [];
    return [{ ...await provedTaskJson(workspace, task), results: results.flatMap(({ path }) => path ?? []) }];
  });
  return rows.flat().sort((a, b) => Number(a.moved! > b.moved!) - Number(a.moved! < b.moved!));
}

async function readLearned(workspace: Workspace, since: string): Promise<Learned[]> {
  const facts = await readFacts(workspace);
  const rivals = findConflicts(facts).flatMap((conflict) => conflict.facts);
  return facts.filter((fact) => isCurrent(fact) && fact.time >= since)
    .map((fact) => ({ id: fact.id, fact: fact.text, disputed: rivals.includes(fact) }));
}
