import { Gaps } from "../gaps.ts";
import { nameKey, nameKeys, timeOfId } from "../ids.ts";
import { RETIRED } from "../layout.ts";
import type { Workspace } from "../workspace.ts";
import { idsIn } from "./candidate.ts";
import {
  currentVersions,
  type Fact,
  type FactFile,
  findConflicts,
  listFactFiles,
  markOf,
  readFacts,
  replacementMark,
  REPLACES,
} from "./facts.ts";
import { knowledgeMessages } from "./messages.ts";

/** The newest facts are read as well: the task may have saved them, and one that was typed by hand has no mark. */
const NEWEST = 10;

/**
 * The summary's line about a task's facts: those that its trace notes, as they stand today, and those that it has just
 * saved. It reads only a few files. What it cannot read it leaves out, with no word to the user.
 */
export async function recallFacts(
  project: Workspace,
  taskId: string,
  noted: string | undefined,
): Promise<string | undefined> {
  const workspace = { ...project, gaps: new Gaps() };
  const ids = idsIn(noted ?? "").map(nameKey);
  const files = await listFactFiles(workspace, (names) => mayBeWanted(names, ids));
  const isNoted = ({ id }: FactFile): boolean => ids.includes(nameKey(id));
  const wanted = new Set(files.filter(isNoted));
  const isOlder = ({ id }: FactFile): boolean => (timeOfId(id) ?? "~") < (timeOfId(taskId) ?? "");
  for (const file of files.slice(-NEWEST)) if (ids.length > 0 || !isOlder(file)) wanted.add(file);
  if (wanted.size === 0) return undefined;
  const marked = Map.groupBy(files, ({ id }) => markOf(id));
  for (const { id } of wanted) {
    // Its replacements, and its rivals if it is one itself.
    for (const mark of [replacementMark(id), markOf(id) ?? ""]) marked.get(mark)?.forEach((file) => wanted.add(file));
  }

  const facts = await readFacts(workspace, files.filter((file) => wanted.has(file)));
  if (workspace.gaps.isLate() || workspace.gaps.unread.some(({ path }) => path === RETIRED)) return undefined;

  const isLearned = ({ source = "" }: Fact): boolean => source.includes(taskId) || taskId.endsWith(`__${source}`);
  const inOrder = ids.flatMap((id) => facts.filter((fact) => nameKey(fact.id) === id));
  const current = new Set([...inOrder, ...facts.filter(isLearned)].flatMap(currentVersions));
  const disputed = findConflicts(facts).flatMap((conflict) => conflict.facts);
  const recalled = [...current].map((fact) => ({ ...fact, isDisputed: disputed.includes(fact) }));
  return recalled.length > 0 ? knowledgeMessages.recalled(recalled) : undefined;
}

/** The inbox may hold thousands, so most are passed over by name. Some of the newest files may be no facts. */
function mayBeWanted(names: readonly string[], ids: readonly string[]): string[] {
  const keys = nameKeys(names);
  const noted = new Set(ids.map((id) => `${id}.md`));
  return names.filter((name, i) => i >= names.length - 3 * NEWEST || noted.has(keys[i]!) || name.includes(REPLACES));
}
