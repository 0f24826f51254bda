import { inParallel } from "../lib/disk/in_parallel.ts";
import { oneLine } from "../lib/markdown/user_text.ts";
import { addCandidate } from "../project/knowledge/add_candidate.ts";
import { type Conflict, findConflicts, isCurrent, readFacts } from "../project/knowledge/facts.ts";
import { knowledgeMessages } from "../project/knowledge/messages.ts";
import { retireFact, whyRetired } from "../project/knowledge/retire_fact.ts";
import { readKnowledge } from "../project/search/entries.ts";
import { lines, unreadJson } from "../project/views.ts";
import { defineCommand } from "./context.ts";
import { memoryMessages } from "./memory_messages.ts";
import { findFact } from "./typed_values.ts";

export const knowledgeAdd = defineCommand({
  about: () => memoryMessages.about.add,
  signature: {
    options: { fact: "required", basis: "required", source: "required", replaces: "optional", as: "optional" },
  },
  storesText: true,
  run: ({ fact, basis, source, replaces, as }, context) =>
    context.write(as, async (workspace, writer) => {
      const old = replaces === undefined ? undefined : await findFact(workspace, replaces);
      const { id, path, author } = await addCandidate(workspace, writer, { fact, basis, source, replaces: old?.id });
      const conflicts = findConflicts(old === undefined ? [] : await readFacts(workspace))
        .filter(({ facts }) => facts.some((rival) => rival.id === id));
      return {
        text: lines(
          memoryMessages.added(id, path, author),
          old && memoryMessages.replaced(oneLine(old.text)),
          describeConflicts(conflicts),
        ),
        json: { id, path, author, replaces: old?.id ?? null, conflicts: conflictsJson(conflicts) },
      };
    }),
});

export const knowledgeList = defineCommand({
  about: () => memoryMessages.about.list,
  signature: { options: { all: "flag" } },
  async run({ all }, context) {
    const workspace = await context.read();
    const facts = (await readKnowledge(workspace, [])).flatMap(({ fact }) => fact ?? []);
    const conflicts = findConflicts(facts);
    const rows = await inParallel(all ? facts : facts.filter(isCurrent), async (fact) => ({
      id: fact.id,
      path: fact.path,
      fact: fact.text,
      basis: fact.basis ?? null,
      source: fact.source ?? null,
      author: fact.author ?? null,
      date: fact.time.slice(0, 10),
      current: isCurrent(fact),
      replaces: fact.replaces,
      replacedBy: fact.replacedBy.map(({ id }) => id),
      retired: fact.retiredIn === undefined ? null : await whyRetired(workspace, fact) ?? "",
    }));
    return {
      text: lines(
        rows.map((row) => oneLine(memoryMessages.listed(row))).join("\n") || memoryMessages.noFacts,
        describeConflicts(conflicts),
        workspace.gaps.describe(),
      ),
      json: { facts: rows, conflicts: conflictsJson(conflicts), unread: unreadJson(workspace.gaps) },
    };
  },
});

export const knowledgeRetire = defineCommand({
  about: () => memoryMessages.about.retire,
  signature: { positionals: { id: "required" }, options: { reason: "required", as: "optional" } },
  storesText: true,
  run: ({ id, reason, as }, context) =>
    context.write(as, async (workspace, writer) => {
      const fact = await findFact(workspace, id);
      const path = await retireFact(workspace, writer, fact, reason);
      return { text: memoryMessages.retired(oneLine(fact.text), path), json: { id: fact.id, path } };
    }),
});

export function describeConflicts(conflicts: readonly Conflict[]): string | undefined {
  const wordings = conflicts.map(({ facts }) => knowledgeMessages.conflict(facts));
  return wordings.map(({ message, fix }) => `${oneLine(message)} ${fix}`).join("\n") || undefined;
}

export function conflictsJson(conflicts: readonly Conflict[]): object[] {
  return conflicts.map(({ replaced, facts }) => ({ replaced, facts: facts.map(({ id }) => id) }));
}
