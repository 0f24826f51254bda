import type { Language } from "../../lib/language.ts";
import { fold, Vocabulary } from "../../lib/markdown/vocabulary.ts";
import { isStatus, type Status } from "./task_folder.ts";
import { type Trace, TRACE_FORMAT, type TraceRecord } from "./trace.ts";

/** A line of the work log. One typed by hand may have no time or author. */
export interface LogEntry {
  /** Local, as in `2026-12-25 10:15`. */
  time: string | undefined;
  author: string | undefined;
  text: string;
}

export interface LoggedMove {
  from: Status;
  to: Status;
  /** Who is asked to review. */
  reviewer?: string;
  reason?: string;
}

/** These are read back from the log, so they are terms of the trace's format rather than messages. */
const TERMS = new Vocabulary({
  status: ["статус", "status"],
  reason: ["Причина", "Reason"],
  handover: ["задача передана", "handed over"],
  results: ["результат изменён", "result changed"],
});

const STAMPED = /^(\d{4}-\d\d-\d\d \d\d:\d\d), (\S+): (.*)$/s;
const MOVE = /^(\S+) (?:([a-z]+) → )?([a-z]+)(?: \((\S+)\))?(?:\. ([^:]+): (.*))?$/s;

function readLogEntry(line: string): LogEntry {
  const [, time, author, text = line] = STAMPED.exec(line) ?? [];
  return { time, author, text };
}

/** The log's entries, oldest first, without the lines that name a next step. */
export function readLog(record: TraceRecord, { afterLine = 0, keepLines = false } = {}): LogEntry[] {
  const log = record.section("log");
  return record.entries(log && { ...log, line: Math.max(log.line, afterLine) }, keepLines)
    .filter(({ text }) => TRACE_FORMAT.fields.read(text.split(":", 1)[0]!) !== "next")
    .map(({ text }) => readLogEntry(text));
}

/** As in `status doing → blocked. Reason: no access` and `status doing → review (boris)`. */
export function describeMove({ from, to, reviewer, reason }: LoggedMove, language?: Language): string {
  const status = `${TERMS.write("status", language)} ${from === to ? to : `${from} → ${to}`}`;
  const addressed = reviewer === undefined ? status : `${status} (${reviewer})`;
  return reason === undefined ? addressed : `${addressed}. ${TERMS.write("reason", language)}: ${reason}`;
}

/** The inverse of {@link describeMove}, in any language. */
export function readMove({ text }: LogEntry): LoggedMove | undefined {
  const match = MOVE.exec(text);
  if (match === null) return undefined;
  const [, term = "", first, to, reviewer, label, reason] = match;
  const from = first ?? to;
  const isMove = TERMS.read(term) === "status" && (label === undefined || TERMS.read(label) === "reason");
  return isMove && isStatus(from) && isStatus(to) ? { from, to, reviewer, reason } : undefined;
}

/** The entries of a log that are moves, each with its place in the log. */
export function movesIn(log: readonly LogEntry[]): (LogEntry & LoggedMove & { index: number })[] {
  return log.flatMap((entry, index) => {
    const move = readMove(entry);
    return move === undefined ? [] : [{ ...entry, ...move, index }];
  });
}

/** As in `handed over: anna → boris`. */
export function describeChange(what: "handover" | "results", from: string, to: string): string {
  return `${TERMS.write(what)}: ${from} → ${to}`;
}

/** A task in one of these has been handed in: its work is over, unless it comes back. */
export function isHandedIn(status: Status): boolean {
  return status === "review" || status === "done";
}

/**
 * The step to take next, as far as the trace can vouch for it. A step is out of date once work is logged after it or the
 * task is handed in. The reason for sending a task back is a step too.
 */
export function nextStep(trace: Trace, log: readonly LogEntry[] = readLog(trace.record)): string | undefined {
  const { record, plan, criteria, origin } = trace;
  const written = record.fields.findLast(({ name, value, section }) =>
    name === "next" && value !== "" && section?.name !== "checkpoints"
  );
  const isInLog = written?.section?.name === "log";
  const later = isInLog ? readLog(record, { afterLine: written.line }) : log;

  const handIn = later.findLastIndex((entry) => {
    const move = readMove(entry);
    return move !== undefined && (isHandedIn(move.from) || isHandedIn(move.to));
  });
  if (handIn >= 0) {
    const { to, reason } = readMove(later[handIn]!)!;
    return isHandedIn(to) || later.slice(handIn).some(tellsOfWork) ? undefined : reason;
  }

  const work = later.filter(tellsOfWork);
  const isTicked = (step: string): boolean => plan.some(({ text, checked }) => checked && fold(text) === fold(step));
  // A step outside the log is edited in place, so the log's entries are not known to be later.
  if (written !== undefined && !(isInLog && work.length > 0) && !isTicked(written.value)) return written.value;
  // A trace from Light arrives with entries that are older than the step in its origin.
  const inherited = written === undefined && work.every(({ time }) => time === undefined) &&
    origin?.record.value("next");
  if (inherited) return inherited;

  const isPlanCurrent = plan.some(({ checked }) => checked) || (written === undefined && work.length === 0);
  const isAllMet = criteria.length > 0 && criteria.every(({ checked }) => checked);
  return isPlanCurrent && !isAllMet ? plan.find(({ checked }) => !checked)?.text : undefined;
}

function tellsOfWork(entry: LogEntry): boolean {
  return readMove(entry) === undefined && !isHandover(entry);
}

export function isHandover({ text }: LogEntry): boolean {
  return TERMS.read(text.split(":")[0]!) === "handover";
}
