import { readFieldLine } from "./field_line.ts";
import { isBlank, joinLines, type Line, readListItem } from "./lines.ts";
import type { Vocabulary } from "./vocabulary.ts";

/**
 * A formatter wraps long lines and joins short ones. These functions undo that without changing a character:
 * a wrap stays inside a line's `text`, and the space between two joined fields becomes the first one's `end`.
 */

export interface ReflowFormat<F extends string> {
  fields: Vocabulary<F>;
  sections?: Pick<Vocabulary<string>, "read">;
  /**
   * The fields that every such record has. While each starts a line, a name inside a value is only text.
   * Default: a name in a plain field's paragraph is a field if the record has no other.
   */
  required?: readonly F[];
  /** Fields that hold no prose, so that in joined lines a name that TFW does not know ends them. Default: none. */
  short?: readonly F[];
}

/** What starts a block of its own wherever it stands. A formatter never wraps a line before it. */
const BLOCK = /^\s*(?:(?:[-*+]|\d{1,3}[.)]|#{1,6})(?:\s|$)|[>|]|(?:={2,}|-{2,})\s*$)/;
const HARD_BREAK = /(?:<br\s?\/?>|\\|\s\s)$/i;
/** The widths at which formatters wrap: 72 for pandoc, 80 for Prettier, and what people set instead. */
const WRAP = { from: 70, to: 120 };
const OWN_NAME = String.raw`(?:\*\*|__)?\p{Lu}[\p{L}-]*(?:\s+[\p{Ll}-]+){0,2}(?:\*\*|__)?:(?![^\s*_:])`;
const GAP = String.raw`(?<gap>\r\n|\n|\r|<br\s?/?>| (?! ))`;

/** Makes one line of each list item or paragraph line and the lines that it wraps onto. */
export function joinWrapped<F extends string>(lines: readonly Line[], format: ReflowFormat<F>): Line[] {
  const joined: Line[] = [];
  let outermost = "";
  for (let i = 0; i < lines.length; i++) {
    const line = lines[i]!;
    const above = lines[i - 1];
    const start = joined[joined.length - 1];
    if (start && mayContinue(above!, line) && continues(line.text, { above: above!.text, start, outermost }, format)) {
      joined[joined.length - 1] = { ...line, text: start.text + start.end + line.text };
      continue;
    }
    joined.push(line);
    if (!isIndented(line.text)) outermost = line.text;
  }
  return joined;
}

function mayContinue(above: Line, line: Line): boolean {
  // Nearly every line of a clean record is told by these, with no pattern.
  if (line.text === "" || above.text === "" || line.text.startsWith("- ") || line.quoted || above.quoted) return false;
  return !BLOCK.test(line.text) && !isBlank(line) && !isBlank(above);
}

function isIndented(text: string): boolean {
  return text[0] === " " || text[0] === "\t";
}

/** Made at its first use, because Unicode's classes are slow to parse and most records never need it. */
let nameAtStart: RegExp | undefined;

function startsWithName(text: string): boolean {
  return (nameAtStart ??= new RegExp(`^\\s*${OWN_NAME}`, "u")).test(text);
}

/** `start` is the line that `text` would join, and `outermost` the last line with no indent. */
function continues<F extends string>(
  text: string,
  { above, start, outermost }: { above: string; start: Line; outermost: string },
  format: ReflowFormat<F>,
): boolean {
  if (!isIndented(text) && above.length + (text.indexOf(" ") + 1 || text.length + 1) <= WRAP.from) return false;
  const isFull = above.length <= WRAP.to && above.length + 1 + /\S+/.exec(text)![0].length > WRAP.from &&
    !HARD_BREAK.test(above);
  const opening = start.text.slice(0, WRAP.to);
  const isInItem = isIndented(text) && text.search(/\S/) > opening.search(/\S/) && readListItem(opening) !== undefined;
  if (!isFull && !isInItem) return false;

  const field = fieldOf(text, format);
  const isHeading = text.length <= 80 && format.sections?.read(text.replace(/[:#]/g, "")) !== undefined;
  if (!isInItem) {
    const isParagraph = !/^\s*[#>|]/.test(opening) && readListItem(opening) === undefined;
    return isParagraph && field === undefined && !startsWithName(text) && !(isHeading && /\p{Lu}/u.test(text));
  }
  // People start lines with a dash or a field's name on purpose, but a wrap can leave them there too.
  if (field === undefined) return isFull || !(isHeading || /^\s*#/.test(text) || readListItem(text));
  return isFull && (fieldOf(outermost, format) !== undefined || (format.required?.includes(field) ?? false));
}

/**
 * Gives each field a line of its own again, if one of the `missing` ones stands in the paragraph of another.
 * `names` are the fields to look for.
 */
export function splitJoined<F extends string>(
  lines: readonly Line[],
  format: ReflowFormat<F>,
  names: readonly F[],
  missing: readonly F[],
): Line[] | undefined {
  const spellings = names.flatMap((name) => format.fields.spellings[name]).sort((a, b) => b.length - a.length);
  const known = `(?:\\*\\*|__)?(?:${spellings.join("|").replaceAll(" ", "\\s+")})(?:\\*\\*|__)?:`;
  const atName = new RegExp(`(?:^|${GAP})[ \\t]{0,12}${known}`, "gu");
  let isJoined = false;
  let isAfterFields = false;
  const split = paragraphsOf(lines).flatMap((paragraph) => {
    const { text, quoted } = paragraph[0]!;
    if (isBlank(paragraph[0])) return paragraph;
    const whole = { ...paragraph.at(-1)!, text: joinLines(paragraph.slice(0, -1)) + paragraph.at(-1)!.text };
    // The fields below a list are, to Markdown, the rest of its last item.
    isAfterFields = !quoted && readListItem(text) !== undefined
      ? isAfterFields && format.required !== undefined
      : !quoted && !text.trimStart().startsWith("|") && fieldOf(text, format) !== undefined;
    if (!isAfterFields) return paragraph;
    const pieces = cut(whole, atName);
    const parts = pieces.flatMap((piece) => splitValue(piece, format));
    isJoined ||= pieces.some((piece) => missing.includes(fieldOf(piece.text, format)!)) ||
      (format.required === undefined && parts.length > pieces.length);
    return parts;
  });
  return isJoined ? split : undefined;
}

/** Cuts off what follows a field's value: a field of the user's own, or the list that pandoc has pulled into the line. */
function splitValue<F extends string>(line: Line, format: ReflowFormat<F>): Line[] {
  const name = fieldOf(line.text, format);
  if (name === undefined) return [line];
  const { start } = readFieldLine(line.text)!;
  if (format.short?.includes(name)) return cut(line, new RegExp(`${GAP}${OWN_NAME}`, "gu"), start + 1);
  const item = [/-\s+\\?\[[ xX]\\?\]\s/, /-\s/].find((item) => line.text.slice(start).search(item) === 0);
  return item === undefined ? [line] : cut(line, new RegExp(`${GAP}${item.source}`, "g"));
}

/** Splits a line at each match's `gap` that is not before `from`. */
function cut(line: Line, pattern: RegExp, from: number = 0): Line[] {
  const pieces: Line[] = [];
  let start = 0;
  for (const { index, groups } of line.text.matchAll(pattern)) {
    const { gap } = groups!;
    if (gap === undefined || index < from || line.text.slice(start, index).trim() === "") continue;
    pieces.push({ text: line.text.slice(start, index), end: gap, quoted: false });
    start = index + gap.length;
  }
  return [...pieces, { ...line, text: line.text.slice(start) }];
}

function paragraphsOf(lines: readonly Line[]): Line[][] {
  const paragraphs: Line[][] = [];
  for (const [i, line] of lines.entries()) {
    if (i > 0 && mayContinue(lines[i - 1]!, line) && !/^\s*#/.test(lines[i - 1]!.text)) paragraphs.at(-1)!.push(line);
    else paragraphs.push([line]);
  }
  return paragraphs;
}

function fieldOf<F extends string>(text: string, { fields }: ReflowFormat<F>): F | undefined {
  const label = readFieldLine(text)?.label;
  return label === undefined ? undefined : fields.read(label);
}
