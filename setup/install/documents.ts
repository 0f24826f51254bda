import type { Disk } from "../../hooks/lib/disk/disk.ts";
import { asSaved, type DecodedText, encodeText, UTF8 } from "../../hooks/lib/disk/encoding.ts";
import { Unreadable } from "../../hooks/lib/disk/unreadable.ts";
import { PEOPLE, PROJECT_FILE } from "../../hooks/project/layout.ts";
import { type Hashes, hashText } from "../../hooks/project/manifest.ts";
import { readMarker } from "../../hooks/project/root/marker.ts";
import { LIGHT_MEMORY, LIGHT_TASKS } from "../../hooks/project/root/migration.ts";
import { appendBlock, findBlock, withBody } from "../changeset/block.ts";
import type { Changeset } from "../changeset/changeset.ts";
import type { Release } from "../release/release.ts";
import { EARLIER_NAME, type Installed } from "./installed.ts";
import { setupMessages } from "./messages.ts";

export const CONTRACT = "AGENTS.md";
export const GUIDE = "README.md";
export const SECOND_GUIDE = "TFW.md";

/** Forms that the user or a migration fills in. A change to one is work, not an edit of our text. */
export const FORMS: readonly string[] = [PROJECT_FILE, "knowledge/INDEX.md", "MIGRATION.md", LIGHT_TASKS, LIGHT_MEMORY];

/** Any two skills of one name begin alike. */
const FRONT_MATTER = /^---\s[^]*?\n---\s/;

/** An existing file is ours (`untouched` or `edited`), from the `earlier` shell implementation, or the user's own. */
type Origin = "untouched" | "edited" | "earlier" | "foreign";

/** Brings an edition's Markdown files into a folder, and keeps the hashes that the next update will need. */
export class DocumentInstaller {
  readonly documents: Hashes = {};
  readonly blocks: Hashes = {};

  constructor(readonly changeset: Changeset, readonly release: Release, readonly installed: Installed) {}

  async prepareAll(): Promise<void> {
    // The marker goes last: it is what makes the folder a project.
    const { plain = [], marked = [] } = Object.groupBy(
      Object.entries(this.release.documents),
      ([, text]) => readMarker(text).state === "absent" ? "plain" : "marked",
    );
    for (const [path, text] of [...plain, ...marked]) {
      if (path === CONTRACT) await this.#prepareEssential(path, text, text, (present) => resembles(present, text));
      else if (path === PROJECT_FILE) await this.#prepareMarker(text);
      else if (path === GUIDE) await this.#prepareGuide(text);
      else if (!await this.#prepareWhole(path, text)) await this.#offer(path, text);
    }
  }

  #prepareMarker(text: string): Promise<void> {
    const body = setupMessages.markerBlock(this.release.starter.edition);
    return this.#prepareEssential(PROJECT_FILE, text, body, (present) => readMarker(present).state !== "absent");
  }

  /** The contract and the marker must be there, so in a file of the user's they go in a block. */
  async #prepareEssential(path: string, text: string, body: string, holdsIt: (text: string) => boolean): Promise<void> {
    const file = await this.changeset.textOf(path);
    const block = file && findBlock(file.text);
    if (file === undefined || (!block && (holdsIt(file.text) || await this.#isReplaceable(path, file, text)))) {
      await this.#prepareWhole(path, text);
      return;
    }
    // Windows-1252 has no Russian letters, which even the English edition needs for its marker.
    const format = file.encoding === "windows-1252" ? UTF8 : file;
    // Windows-1251 lacks some characters, so the hash is that of the text as this file can hold it.
    const hash = this.blocks[path] = await hashText(asSaved(body, format));
    const edit = async (edited: string): Promise<void> => {
      if (format !== file) {
        const copy = await this.changeset.save(path, "old", encodeText(file.text, file));
        this.changeset.note("re-encoded", path, setupMessages.notes.reEncoded(path, copy));
      }
      await this.changeset.write(path, encodeText(edited, format), "edit");
    };
    const found = block && await hashText(block.body);
    // The user may have put the delimiters around a file that was all ours, to write outside them.
    const { manifest } = this.installed;
    const recorded = manifest?.blocks[path] ?? (path === CONTRACT ? manifest?.documents[path] : undefined);
    if (found === hash) return;
    if (block && found === recorded) await edit(withBody(block, body));
    else if (!holdsIt(file.text)) await edit(appendBlock(file.text, body));
    else if (!FORMS.includes(path)) await this.#keepEdited(path, body, hash !== recorded);
  }

  async #prepareGuide(text: string): Promise<void> {
    const { disk } = this.changeset;
    const second = await readDocument(disk, SECOND_GUIDE);
    const hasMoved = second !== undefined && await this.#originOf(SECOND_GUIDE, second, text) !== "foreign";
    // On Linux `readme.md` is another file, but the two could not be synced to Windows.
    const hasTwin = (await disk.list("")).some(({ name }) => name !== GUIDE && /^readme\.md$/i.test(name));
    if (!hasMoved && !hasTwin && await this.#prepareWhole(GUIDE, text)) return;
    if (!await this.#prepareWhole(SECOND_GUIDE, text)) await this.#offer(SECOND_GUIDE, text);
    else if (second === undefined) this.changeset.note("guide-moved", SECOND_GUIDE, setupMessages.notes.guideMoved);
  }

  /** Gives false, and changes nothing, when the name is taken by a file that was never ours. */
  async #prepareWhole(path: string, text: string): Promise<boolean> {
    const isPending = this.changeset.changes.some((change) => change.path === path);
    const file = await (isPending ? this.changeset.textOf(path) : readDocument(this.changeset.disk, path));
    const origin = file && await this.#originOf(path, file, text);
    if (origin === "foreign") return false;
    const hash = this.documents[path] = await hashText(text);
    if (origin === "edited") {
      const isNews = hash !== this.installed.manifest?.documents[path];
      if (!FORMS.includes(path)) await this.#keepEdited(path, text, isNews);
      return true;
    }
    if (origin === "earlier") {
      const copy = await this.changeset.save(path, "old", encodeText(file!.text, file!));
      this.changeset.note("saved", path, setupMessages.notes.earlierDocument(path, copy));
    }
    if (file === undefined || await hashText(file.text) !== hash) await this.changeset.write(path, text);
    return true;
  }

  async #originOf(path: string, file: DecodedText, text: string): Promise<Origin> {
    const recorded = this.installed.manifest?.documents[path];
    if ([recorded, await hashText(text)].includes(await hashText(file.text))) return "untouched";
    if (recorded !== undefined && file.text === "") return "untouched";
    if (FORMS.includes(path)) return "edited";
    if (this.installed.isEarlier && isEarlierDocument(path, file.text)) return "earlier";
    return recorded !== undefined || resembles(file.text, text) ? "edited" : "foreign";
  }

  async #isReplaceable(path: string, file: DecodedText, text: string): Promise<boolean> {
    return ["untouched", "earlier"].includes(await this.#originOf(path, file, text));
  }

  async #keepEdited(path: string, text: string, isNews: boolean): Promise<void> {
    const copy = isNews ? await this.changeset.save(path, "new", text) : undefined;
    this.changeset.note("edited", path, setupMessages.notes.edited(path, copy));
  }

  async #offer(path: string, text: string): Promise<void> {
    this.changeset.note(
      "name-taken",
      path,
      setupMessages.notes.nameTaken(path, await this.changeset.save(path, "new", text)),
    );
  }
}

/** Reads a file to compare it with ours. One that is not readable as text gives a stand-in that matches nothing. */
export async function readDocument(disk: Disk, path: string): Promise<DecodedText | undefined> {
  try {
    return await disk.readText(path);
  } catch (error) {
    if (error instanceof Unreadable && ["encoding", "too-large", "too-long"].includes(error.reason)) {
      return { ...UTF8, text: "\0" };
    }
    throw error;
  }
}

/** The earlier implementation recorded no hashes, so its texts are known by their headings. A mere mention of TFW is not enough. */
function isEarlierDocument(path: string, text: string): boolean {
  if (path === `${PEOPLE}/${GUIDE}`) return text.includes(`${PEOPLE}/<handle>.md`);
  return text.split("\n").some((line) => line.startsWith("# ") && line.includes(EARLIER_NAME));
}

/** Whether a text is ours with changes: it has our title, or most of our lines. */
function resembles(text: string, ours: string): boolean {
  const linesOf = (whole: string): string[] =>
    whole.replace(FRONT_MATTER, "").split(/[\r\n]+/).map((line) => line.trim()).filter(Boolean);
  const present = new Set(linesOf(text));
  const expected = linesOf(ours);
  return present.has(expected[0]!) || expected.filter((line) => present.has(line)).length > expected.length / 2;
}
