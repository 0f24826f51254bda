import { t } from "../../messages/mod.ts";
import { unwrap } from "../records/field_line.ts";
import { fold } from "../records/vocabulary.ts";
import { readStatus } from "./status.ts";
import { type Trace, TRACE_FORMAT, type TraceField, type TraceSection } from "./trace.ts";

const SINGLE_VALUED: readonly TraceField[] = ["id", "owner", "status", "session"];

/** Why a trace is not complete, one phrase per flaw. Work may begin only when there is none. */
export function traceFlaws(trace: Trace): string[] {
  const { record, origin } = trace;
  const field = (name: TraceField): string => TRACE_FORMAT.fields.write(name);
  const section = (name: TraceSection): string => TRACE_FORMAT.sections.write(name);
  const required: [label: string, present: unknown][] = [
    [field("id"), trace.id],
    // Light records no owner. If the migration was given none either, whoever starts the task becomes one.
    [field("owner"), trace.owner ?? origin],
    [field("role"), trace.role],
    [field("status"), record.value("status") ?? origin?.status],
    [field("goal"), trace.goal],
    [field("criteria"), trace.criteria.length],
    [field("result"), record.field("result") ?? origin?.record.field("result")],
    [field("knowledge"), record.field("knowledge") ?? origin?.record.field("knowledge")],
    [section("plan"), trace.plan.length],
    [section("log"), record.section("log") ?? origin],
  ];
  const missing = required.filter(([, present]) => !present).map(([label]) => label);

  // Light sets no order of sections, and no log entry can make up for the order in which its trace was written.
  const log = origin ? Infinity : record.section("log")?.line ?? Infinity;
  const beforeLog: [label: string, line: number | undefined][] = [
    [field("criteria"), (record.field("criteria") ?? record.section("criteria"))?.line],
    [section("plan"), record.section("plan")?.line],
  ];
  const late = beforeLog.filter(([, line = -1]) => line > log).map(([label]) => label);

  const meaning = (name: TraceField, value: string): string =>
    (name === "status" && readStatus(value)) || fold(unwrap(value));
  const twice = SINGLE_VALUED.filter((name) =>
    new Set(record.repeats(name).map(({ value }) => meaning(name, value))).size > 1
  );

  return [
    ...missing.length > 0 ? [t.checks.flaws.missing(missing)] : [],
    ...late.map((label) => t.checks.flaws.afterLog(label, section("log"))),
    ...twice.map((name) => t.checks.flaws.twice(field(name), record.repeats(name).map(({ line }) => line + 1))),
  ];
}
