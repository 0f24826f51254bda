import { findFormats } from "./find_formats.ts";
import { findInColumns } from "./find_in_columns.ts";
import { findInLists } from "./find_in_lists.ts";
import { findLabelled } from "./find_labelled.ts";
import { findWithPreset } from "./find_with_preset.ts";
import type { Secret, Span } from "./secret.ts";

export type { Secret, SecretKind } from "./secret.ts";

/** In UTF-16 code units, as `String.length` counts. */
export const MAX_SCAN_LENGTH = 4 * 1024 * 1024;

const NO_BREAK_SPACE = /[\u00A0\u2007\u202F]/g;

/**
 * Finds the secrets in a text, in order and without overlaps. A text longer than `MAX_SCAN_LENGTH` is one secret of
 * kind `unscanned`, so that no caller can take it for clean.
 */
export async function findSecrets(text: string): Promise<Secret[]> {
  if (text.length > MAX_SCAN_LENGTH) return [{ kind: "unscanned", line: 1, start: 0, end: text.length }];
  // One character for one, so that offsets stay true.
  const plain = text.replace(NO_BREAK_SPACE, " ");
  // The most exact finder comes first: of two spans that start together, the earlier one names the kind.
  const finders = [findFormats, findLabelled, findInColumns, findInLists];
  const spans = [...await findWithPreset(plain), ...finders.flatMap((find) => find(plain))];
  return numberLines(text, mergeOverlaps(spans));
}

function mergeOverlaps(spans: Span[]): Span[] {
  const merged: Span[] = [];
  for (const span of spans.toSorted((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && span.start < last.end) last.end = Math.max(last.end, span.end);
    else merged.push({ ...span });
  }
  return merged;
}

function numberLines(text: string, spans: Span[]): Secret[] {
  const breaks = text.matchAll(/\r\n?|\n/g);
  let next = breaks.next();
  let line = 1;
  return spans.map(({ kind, start, end }) => {
    for (; !next.done && next.value.index < start; next = breaks.next()) line++;
    return { kind, line, start, end };
  });
}
