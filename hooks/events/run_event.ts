import { writeAll } from "../lib/cli/stdio.ts";
import { after, withTimeLimit } from "../lib/disk/time_limit.ts";
import { Refusal } from "../lib/refusal.ts";
import type { Invocation } from "../project/invocation.ts";
import type { Handler } from "./handler.ts";
import { type Answer, type EventName, type Host, REHEARSAL_VARIABLE, REHEARSED } from "./host.ts";
import { eventMessages } from "./messages.ts";
import { readMessage } from "./read_message.ts";

/** An event answers by this time after the process started, whatever it is waiting for. */
const ANSWER_BY_MS = 2700;
/** Reads give up a little earlier, so that the handler can still say which. */
const LIMIT = { deadline: ANSWER_BY_MS - 200, patience: 400 };

const HANDLERS: Readonly<Record<EventName, () => Promise<Handler>>> = {
  SessionStart: async () => (await import("./in_project.ts")).sessionStart,
  PreCompact: async () => (await import("./recording.ts")).preCompact,
  Stop: async () => (await import("./recording.ts")).stop,
  PreToolUse: async () => (await import("./pre_tool_use.ts")).default,
  SubagentStart: async () => (await import("./in_project.ts")).subagentStart,
};

/** Prints nothing or one answer. Whatever goes wrong becomes one sentence, and the user goes on. */
export async function runEvent(event: EventName, host: Host, invocation: Invocation): Promise<void> {
  const answer = await Promise.race([
    // In a half-synced bundle, the code that masks secrets may be the part that is missing.
    handle(event, host, invocation).catch((error) => explain(event, error)).then(sanitize)
      .catch((): Answer => ({ notice: eventMessages.failed() })),
    after(ANSWER_BY_MS - performance.now()).then((): Answer => ({ notice: withLoss(event, eventMessages.timedOut) })),
  ]);
  writeAll(Deno.stdout, host.encodeAnswer(event, answer));
}

async function handle(event: EventName, host: Host, invocation: Invocation): Promise<Answer> {
  const [message, handler] = await Promise.all([readMessage(), HANDLERS[event]()]);
  const payload = host.readPayload(message, invocation.cwd);
  const run = (): Promise<Answer> => withTimeLimit(LIMIT, () => handler(payload, invocation));
  return await (Deno.env.get(REHEARSAL_VARIABLE) === "1" ? withoutWriting(run) : run());
}

/** For `doctor`. Every write is refused, so a handler that gets as far as one has worked. */
async function withoutWriting(run: () => Promise<Answer>): Promise<Answer> {
  (await import("./recording.ts")).forbidWriting();
  try {
    await run();
  } catch (error) {
    if (!(error instanceof Refusal && error.cause instanceof Deno.errors.NotCapable)) throw error;
  }
  return { notice: REHEARSED };
}

function explain(event: EventName, error: unknown): Answer {
  if (!(error instanceof Refusal)) return { notice: eventMessages.failed(`${error}`.split("\n")[0]!.slice(0, 200)) };
  // A call too large to read could carry a secret anywhere.
  if (event === "PreToolUse" && error.code === "too-large") return { deny: error.message };
  const [cause = "", ...details] = error.message.split("\n");
  const notice = details.length > 0 ? eventMessages.askAgent(cause.replace(/\.$/, "")) : cause;
  return {
    notice: error.code === "unreadable" ? withLoss(event, notice) : notice,
    context: event === "SessionStart" || event === "SubagentStart" ? error.message : undefined,
  };
}

/** The other events look again on the next turn; nobody repeats a compaction. */
function withLoss(event: EventName, notice: string): string {
  return event === "PreCompact" ? `${notice} ${eventMessages.checkpointMissed}` : notice;
}

async function sanitize(answer: Answer): Promise<Answer> {
  if (Object.values(answer).every((text) => text === undefined)) return answer;
  return await (await import("./in_project.ts")).maskStrings(answer);
}
