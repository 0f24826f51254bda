import { findLabels, isQualifier, type Label } from "./labels.ts";
import { matchAt, readValue } from "./read_value.ts";
import type { Span } from "./secret.ts";

/** Some words that qualify the label, then a separator. A full stop inside a name such as `mail.ru` is allowed. */
const SEPARATED =
  /((?:[^\r\n:=|\t—–,;!?.→]|\.(?=\S)){0,60}?)(?:=>|:=|->|[:=|\t—–→]|\s-{1,2}\s|\sis\s|\sэто\s|<\/t[dh]>\s{0,20}<td>|(?<!\s)>)(?:\*\*(?!\*)|__|<\/b>|<\/strong>)?(?:[^\S\r\n]{0,80}(?:[|:]|это\s))?[^\S\r\n]{0,80}/y;
/** A line that holds one word and nothing else, after any marks of a list, quote, patch or code block. */
const NEXT_LINE = /(?:[\r\n]{1,4}\+?(?:```[a-z]{0,10})?){1,3}[ \t>-]{0,16}(?=[^\s:=]{1,4096}[ \t]{0,8}(?:$|[\r\n]))/y;
const NEXT_WORD = /([^\s,;|]{0,40})[^\S\r\n]{1,8}/y;
const PREPOSITION = /^(?:от|для|к|в|во|у|из|с|по|на|через|for|of|in|at|on|from|via)$/i;
const CHANGED = /мен[иеёя]|chang|\bset\b/i;
const MAX_WORDS_BEFORE_VALUE = 5;

/** Finds the values that follow a word such as `пароль` or `token`. */
export function findLabelled(text: string): Span[] {
  const spans: Span[] = [];
  for (const { label, start, end } of findLabels(text)) {
    if (start < (spans.at(-1)?.end ?? 0)) continue;
    const span = afterSeparator(text, start, end, label) ?? inSentence(text, start, end, label);
    if (span) spans.push(span);
  }
  return spans;
}

/** `Пароль от почты — X`, `"password": "X"`, `| Пароль | X |`, or the value on the next line. */
function afterSeparator(text: string, start: number, end: number, label: Label): Span | undefined {
  const [lead, qualifier = ""] = matchAt(SEPARATED, text, end) ?? [];
  if (lead === undefined || !isQualifier(qualifier)) return undefined;

  const name = text.slice(start, end);
  const position = end + lead.length;
  const lineBreak = matchAt(NEXT_LINE, text, position)?.[0] ?? "";
  const isEnvironment = lead === "=" && name === name.toUpperCase();
  const russian = /[а-яё]$/i.test(name) && !lineBreak;
  return readValue(text, position + lineBreak.length, label, { setting: isEnvironment ? "literal" : "alone", russian });
}

/** `пароль X`, `пароль от почты X`, `сменили пароль на X`, `--password X`. */
function inSentence(text: string, start: number, end: number, label: Label): Span | undefined {
  let position = end;
  for (let count = 0; count < MAX_WORDS_BEFORE_VALUE; count++) {
    const [step, word = ""] = matchAt(NEXT_WORD, text, position) ?? [];
    if (step === undefined || /[.!?]$/.test(word) || !isQualifier(word)) return undefined;
    position += step.length;

    // A preposition leads to the name of a system, as in `пароль от Server2019`, unless the password is being changed.
    const isNewValue = word === "на" && CHANGED.test(text.slice(Math.max(0, start - 20), position));
    if (PREPOSITION.test(word) && !isNewValue) continue;
    const span = readValue(text, position, label, { setting: "mentioned", russian: false });
    if (span) return span;
  }
  return undefined;
}
