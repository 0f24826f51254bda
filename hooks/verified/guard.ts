import { v } from "../messages/verified.ts";
import type { Ruling } from "../project/guard/ruling.ts";
import type { Write } from "../project/guard/write.ts";
import { isWithin, TRACE_FILE } from "../project/layout.ts";
import { findActivity } from "../project/tasks/active_task.ts";
import { findResults } from "../project/tasks/results.ts";
import { splitTaskPath } from "../project/tasks/task_path.ts";
import type { Workspace } from "../project/workspace.ts";
import { cardOf } from "./card/card.ts";
import { PLAN_PREFIX } from "./layout.ts";
import { isSealedFile } from "./sealed.ts";

type Rule = (write: Write, workspace: Workspace) => Ruling | undefined | Promise<Ruling | undefined>;

const PLAN_FOLDER = new RegExp(`^${PLAN_PREFIX}[^/.]+(?:/|$)`);

const sealedFilesStay: Rule = ({ path }) => isSealedFile(path) ? { refusal: v.checks.guardSealed(path) } : undefined;

const plansStay: Rule = ({ path }) =>
  splitTaskPath(path)?.rest.match(PLAN_FOLDER) ? { refusal: v.plans.guardPlan(path) } : undefined;

/** The history is the card's state, so only commands write it. */
const historyStays: Rule = async ({ path, after, exists }, { tasks }) => {
  const inTask = splitTaskPath(path);
  if (inTask?.rest !== TRACE_FILE || after === undefined || !exists) return undefined;
  const [now, then] = [await tasks.read(inTask.folder), tasks.imagine(inTask.folder, after)].map((task) =>
    JSON.stringify(cardOf(task)?.history.map((entry) => ({ ...entry, note: undefined })))
  );
  return now === then ? undefined : { refusal: v.checks.guardHistory(inTask.folder.id) };
};

/** Once a card is handed in, whoever holds it judges its results and does not edit them. */
const handedInResultsStay: Rule = async ({ path }, workspace) => {
  const card = cardOf((await findActivity(workspace)).active);
  if (card?.stage !== "review" && card?.stage !== "done") return undefined;
  const results = await findResults(workspace, card.task);
  const isResult = results.some((result) => result.path !== undefined && isWithin(result.path, path));
  return isResult ? { refusal: v.checks.guardResults(card.task.id, path) } : undefined;
};

const RULES: readonly Rule[] = [sealedFilesStay, plansStay, historyStays, handedInResultsStay];

/** What Verified refuses besides. */
export async function judgeCardWrite(workspace: Workspace, write: Write): Promise<Ruling | undefined> {
  for (const rule of RULES) {
    const ruling = await rule(write, workspace);
    if (ruling !== undefined) return ruling;
  }
  return undefined;
}
