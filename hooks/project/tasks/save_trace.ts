import { t } from "../../messages/mod.ts";
import { hasTooManyLines, MAX_TEXT_BYTES } from "../disk/disk.ts";
import { encodeText } from "../disk/encoding.ts";
import type { Writer } from "../disk/writer.ts";
import { appendToSection } from "../records/edit.ts";
import { logStamp } from "../records/stamp.ts";
import { listEntry, oneLine } from "../records/user_text.ts";
import { Refusal } from "../refusal.ts";
import type { TracedTask } from "./find_task.ts";
import { tracePath } from "./task_path.ts";
import { TRACE_FORMAT, type TraceRecord } from "./trace.ts";

/** Saves an edited trace in the encoding in which it was read. The task must have been read under the same lock. */
export async function saveTrace(writer: Writer, task: TracedTask, record: { text: string }): Promise<void> {
  if (record.text === task.file.text) return;
  const bytes = encodeText(record.text, task.file);
  if (bytes.length > MAX_TEXT_BYTES || hasTooManyLines(record.text)) {
    throw new Refusal("too-large", t.tasks.traceFull(tracePath(task)));
  }
  await writer.replace(tracePath(task), encodeText(task.file.text, task.file), bytes);
}

export function withLogEntry(record: TraceRecord, author: string, text: string, next?: string): TraceRecord {
  const step = next === undefined ? [] : [`- ${TRACE_FORMAT.fields.write("next", record.language)}: ${oneLine(next)}`];
  return appendToSection(record, "log", [...listEntry(`${logStamp()}, ${author}`, text), ...step]);
}
