import { splitLines } from "../../hooks/project/records/lines.ts";
import { fold } from "../../hooks/project/records/vocabulary.ts";
import { findBlock } from "../block.ts";

/** What Light's `AGENTS.md` holds besides the Light contract. */
export type OwnRules =
  /** The file has no contract in it: all of it is the user's. */
  | { kind: "whole" }
  /** A contract in words that are not ours, so the user's lines cannot be told from it. */
  | { kind: "unknown" }
  /** `left` are the numbers of the user's lines that rest on Light's files or statuses. */
  | { kind: "added"; text: string; left: number[] };

const LIGHT_TERMS =
  /TASKS\.md|memory[\\/]PROJECT|TFW Light|work[\\/]T-|ИНИЦИАЛИЗИРОВАН|`(?:НОВАЯ|В РАБОТЕ|НА ПРОВЕРКЕ|ГОТОВО|ЗАБЛОКИРОВАНО)`/;

/**
 * Tells the user's rules from the contract by comparing the file with `starter`, the text that the edition ships.
 * `terms` mark a line that rests on that edition.
 */
export function findOwnRules(text: string, starter: string, terms: RegExp = LIGHT_TERMS): OwnRules {
  const ours = new Set(splitLines(starter).map((line) => fold(line.text)).filter(Boolean));
  const parsed = splitLines(text);
  const lines = parsed.map((line) => line.text);
  const block = findBlock(text);
  if (block === undefined && new Set(lines.map(fold)).intersection(ours).size <= ours.size / 2) {
    return { kind: terms.test(text) ? "unknown" : "whole" };
  }

  // Outside our block, even a line that is the same as one of ours is the user's.
  const first = block ? splitLines(block.head).length - 1 : 0;
  const last = lines.length - (block ? splitLines(block.tail).length : 1);
  const isOurs = (i: number): boolean => {
    if (i < first || i > last) return false;
    if (block && (i === first || i === last)) return true;
    // All fences look alike, so one belongs to whoever wrote the code next to it.
    if (lines[i]!.trim().startsWith("```")) return ours.has(fold(lines[parsed[i - 1]?.quoted ? i - 1 : i + 1] ?? ""));
    return ours.has(fold(lines[i]!));
  };
  const kept: string[] = [];
  const left: number[] = [];
  for (const [i, line] of lines.entries()) {
    if (isOurs(i)) continue;
    if (terms.test(line)) left.push(i + 1);
    else kept.push(line);
  }
  const own = kept.join("\n").replace(/\n\s*\n/g, "\n\n").trim();
  return { kind: "added", text: own && `${own}\n`, left };
}
