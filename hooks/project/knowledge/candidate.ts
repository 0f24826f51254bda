import { renderFields } from "../../lib/markdown/edit.ts";
import { Vocabulary } from "../../lib/markdown/vocabulary.ts";
import { INBOX } from "../layout.ts";
import type { Workspace } from "../workspace.ts";

export const CANDIDATE_FORMAT = {
  fields: new Vocabulary({
    id: ["ID кандидата", "Candidate ID"],
    source: ["Источник", "Source"],
    author: ["Автор", "Author"],
    // The result of the secret gate. The key is stored too: it goes into the IDs of saved mismatches.
    risk: ["Проверка риска", "Risk check"],
    fact: ["Факт", "Fact"],
    basis: ["Основание", "Basis"],
    replaces: ["Заменяет", "Replaces"],
  }),
  required: ["id", "source", "author", "risk", "fact", "basis"] as const,
  short: ["id", "author", "risk"] as const,
};

/** Only the first word is checked. The rest keeps a reader from taking it for somebody's approval. */
export const SECRET_CHECK = new Vocabulary({
  passed: [
    "пройдена (секретов не найдено; это не одобрение)",
    "passed (no secrets found; not an approval)",
    "пройдена",
    "passed",
  ],
});

export type CandidateField = keyof typeof CANDIDATE_FORMAT.fields.spellings;

/** A fact that may be worth keeping. It stays in the inbox until a person asks for the memory to be sorted. */
export type Candidate = Record<Exclude<CandidateField, "risk" | "replaces">, string> & { replaces?: string };

export function candidatePath(id: string): string {
  return `${INBOX}/${id}.md`;
}

/** Call only with text that has passed the secret gate: the record says that it has. */
export function renderCandidate({ id, source, author, fact, basis, replaces }: Candidate): string {
  const risk = SECRET_CHECK.write("passed");
  return `${renderFields(CANDIDATE_FORMAT.fields, { id, source, author, risk, fact, basis, replaces }).join("\n")}\n`;
}

/** The candidates' IDs, oldest first. */
export function listCandidates(workspace: Workspace): Promise<string[]> {
  return listNotes(workspace, INBOX);
}

/** The names of a folder's Markdown files, without `.md`. `choose` first thins out the folder's sorted file names. */
export async function listNotes(
  { disk, ignored }: Workspace,
  folder: string,
  choose: (names: string[]) => string[] = (names) => names,
): Promise<string[]> {
  return choose(await disk.fileNames(folder))
    .filter((name) => name.endsWith(".md") && !/^readme\./i.test(name) && !ignored(`${folder}/${name}`))
    .map((name) => name.slice(0, -".md".length));
}

/** The IDs that a text names, bare or in a path or a link. */
export function idsIn(text: string): string[] {
  const names = text.split(/[\s`*,;:()[\]«»“”"/\\]+/).map((word) => word.replace(/\.$/, ""));
  return names.filter((word) => word.includes("__") || word.endsWith(".md")).map((word) => word.replace(/\.md$/, ""));
}
