import { encodeText } from "../../lib/disk/encoding.ts";
import type { Writer } from "../../lib/disk/writer.ts";
import { MarkdownRecord } from "../../lib/markdown/record.ts";
import { COMMENTS_PREFIX, isCommentFile } from "../layout.ts";
import type { Workspace } from "../workspace.ts";
import { taskMessages } from "./messages.ts";
import { withLogEntry } from "./save_trace.ts";
import type { TaskFolder } from "./task_folder.ts";
import type { Task } from "./tasks.ts";
import { TRACE_FORMAT, type TraceRecord } from "./trace.ts";
import { isHandedIn, type LogEntry, movesIn, readLog } from "./work_log.ts";

/* Each person's comments on a task are a log in a file of their own, so that two computers never save the same file. */

export async function addComment(
  { disk }: Workspace,
  writer: Writer,
  task: TaskFolder,
  author: string,
  text: string,
): Promise<void> {
  const path = `${task.path}/${COMMENTS_PREFIX}${author.replace(/[^\w-]/g, "-")}.md`;
  const file = await disk.readText(path);
  const edited = withLogEntry(parse(file?.text ?? `# ${taskMessages.commentsTitle(author)}\n`), author, text).text;
  if (file === undefined) await writer.create(path, edited);
  else await writer.replace(path, encodeText(file.text, file), encodeText(edited, file));
}

/** Everybody's comments, oldest first. A file that cannot be read is a gap. */
export async function readComments({ disk, gaps, ignored }: Workspace, task: TaskFolder): Promise<LogEntry[]> {
  const paths = (await gaps.attempt(() => disk.list(task.path)) ?? [])
    .map(({ name }) => `${task.path}/${name}`).filter((path) => isCommentFile(path) && !ignored(path));
  const files = await Promise.all(paths.map((path) => gaps.attempt(() => disk.readText(path))));
  return files.flatMap((file) => readLog(parse(file?.text ?? "")))
    .sort(({ time: a = "" }, { time: b = "" }) => Number(a > b) - Number(a < b));
}

/**
 * The comments, less those that came with a return, once the task is handed in again. Times are local, so only a
 * person's own are compared.
 */
export async function readUnanswered(workspace: Workspace, task: Task): Promise<LogEntry[]> {
  const comments = await readComments(workspace, task);
  if (comments.length === 0 || task.trace === undefined || !isHandedIn(task.status)) return comments;
  const returns = movesIn(readLog(task.trace.record)).filter(({ from, to }) => from === "review" && !isHandedIn(to));
  const returnedAt = new Map(returns.map(({ author, time }) => [author, time]));
  return comments.filter(({ author, time }) => time === undefined || time > (returnedAt.get(author) ?? ""));
}

function parse(text: string): TraceRecord {
  return new MarkdownRecord(text, TRACE_FORMAT);
}
