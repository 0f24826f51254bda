import { BULLET } from "./lines.ts";

/** A line of the form `Name: value`, however it is decorated. */
export interface FieldLine {
  label: string;
  /** Where the value stands in the line, with its own backticks or emphasis. */
  start: number;
  end: number;
  form: "plain" | "bullet" | "table";
}

interface Cell {
  start: number;
  end: number;
}

/** Obsidian's Dataview writes two colons. */
const LABELLED = new RegExp(String.raw`^(\s*(?:${BULLET})\s+)?([^:：]{1,100})(?:::?|：)`);

export function readFieldLine(text: string): FieldLine | undefined {
  if (text.trimStart().startsWith("|")) return readTableRow(text);
  const colon = text.search(/[:：]/);
  const match = colon < 0 || colon > 120 ? null : LABELLED.exec(text);
  if (match === null) return undefined;
  const label = match[2]!.trim();
  let { start, end } = trimmed(text, match[0].length, text.length);
  if (text[end - 1] === ">") end = start + text.slice(start, end).replace(/(?<!\\)<br\s?\/?>$/i, "").trimEnd().length;
  // Emphasis that opens before the name closes after the colon (`**Name:** value`) or after the value.
  const opener = /^[*_`]+/.exec(label)?.[0];
  if (opener !== undefined && !label.endsWith(opener)) {
    if (text.startsWith(opener, start)) start += opener.length;
    else if (text.endsWith(opener, end)) end -= opener.length;
    ({ start, end } = trimmed(text, start, end));
  }
  return { label, start, end, form: match[1] === undefined ? "plain" : "bullet" };
}

/** The cells of a Markdown table row. `\|` does not end a cell. */
export function splitCells(text: string): Cell[] {
  const bars = [...text.matchAll(/(?<!\\)\|/g)].map((match) => match.index);
  if (!text.trimStart().startsWith("|")) bars.unshift(-1);
  if (text.slice(bars.at(-1)! + 1).trim() !== "") bars.push(text.length);
  return bars.slice(1).map((bar, i) => trimmed(text, bars[i]! + 1, bar));
}

/** A value without the backticks, the emphasis or the brackets of a wiki link around the whole of it. */
export function unwrap(value: string): string {
  if (value.startsWith("[[")) return /^\[\[([^[\]|]+)(?:\|[^[\]]*)?\]\]$/.exec(value)?.[1] ?? value;
  const mark = /^(?:\*\*|__|[*_`])/.exec(value)?.[0];
  if (mark === undefined || value.length <= mark.length * 2 || !value.endsWith(mark)) return value;
  const inner = value.slice(mark.length, -mark.length);
  return inner.includes(mark) ? value : unwrap(inner.trim());
}

function readTableRow(text: string): FieldLine | undefined {
  const [name, value] = splitCells(text);
  if (name === undefined || value === undefined) return undefined;
  return { label: text.slice(name.start, name.end).replace(/[:：]/, ""), ...value, form: "table" };
}

function trimmed(text: string, start: number, end: number): Cell {
  const inner = text.slice(start, end);
  const from = start + inner.length - inner.trimStart().length;
  return { start: from, end: from + inner.trim().length };
}
