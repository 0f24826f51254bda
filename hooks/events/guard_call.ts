import type { Disk } from "../lib/disk/disk.ts";
import { withTimeLimit } from "../lib/disk/time_limit.ts";
import type { Change } from "../lib/shell/change.ts";
import { judgeWrites, type Verdict } from "../project/guard/judge_writes.ts";
import { sharedTextRefusal } from "../project/guard/secret_rule.ts";
import { findTaskStarts } from "../project/guard/task_starts.ts";
import { watchCall } from "../project/guard/watch_call.ts";
import { resolveWrites, type Write } from "../project/guard/write.ts";
import { historyMessages } from "../project/history/messages.ts";
import type { Script } from "../project/history/scripts.ts";
import type { Invocation } from "../project/invocation.ts";
import { END_OF_SHIM, PS_SHIM } from "../project/layout.ts";
import { openProject } from "../project/open_project.ts";
import { openWorkspace } from "../project/workspace.ts";
import { CHECK_DEADLINE_MS, joinNotices } from "./handler.ts";
import type { Answer, Payload } from "./host.ts";

/** Copying stops here, which leaves a moment to save what was copied. */
const COPY_DEADLINE_MS = 2300;

/** What a tool call is about to do, as far as its text shows. */
export interface ReadCall {
  changes: Change[];
  /** Present if it may do more than `changes` say. */
  script?: Script;
  /** The writes that such a call seems to make. */
  guesses: Change[];
}

/** Refuses a call that surely breaks a rule. Any other runs, once the history has copied what it may destroy. */
export async function guardCall(call: ReadCall, payload: Payload, invocation: Invocation): Promise<Answer> {
  const { session, thread, turn, cwd, tool } = payload;
  const project = await openProject(invocation, cwd);
  let writes: Write[] = [];
  const { workspace, verdict } = await withTimeLimit({ deadline: CHECK_DEADLINE_MS }, async () => {
    const workspace = await openWorkspace(project, { session, thread });
    const starts = tool?.kind === "shell" ? findTaskStarts(tool.command) : [];
    const judge = async (): Promise<Verdict> => {
      // A guess is enough to hold back a secret, and for nothing else.
      const refusal = await sharedTextRefusal(workspace, await resolveWrites(workspace, call.guesses));
      if (refusal !== undefined) return { refusal, sure: true };
      return judgeWrites(workspace, writes = await resolveWrites(workspace, call.changes), starts);
    };
    return { workspace, verdict: await workspace.gaps.stage("write", judge) };
  });
  if (verdict?.refusal !== undefined) return await refuse(verdict.refusal, workspace.disk, invocation);

  const isJudged = verdict !== undefined && verdict.sure;
  const unjudged = isJudged ? undefined : workspace.gaps.describe();
  const [only, ...more] = call.changes;
  const isExact = tool?.kind === "edit" || (only?.action === "write" && more.length === 0 && !call.script);
  const { refusal, failure, news } = await withTimeLimit(
    { deadline: COPY_DEADLINE_MS },
    () =>
      watchCall(workspace, {
        turn: thread === session ? turn : undefined,
        writes,
        isExact,
        isJudged,
        script: call.script,
      }),
  );
  if (refusal !== undefined) return { notice: joinNotices(news), ...await refuse(refusal, workspace.disk, invocation) };
  return { notice: joinNotices(news, unjudged, failure && historyMessages.unwatched(failure)) };
}

/** Without a whole shim the agent cannot do what a refusal advises. Every way here but the shortcut has checked it. */
async function refuse(reason: string, disk: Disk, { args }: Invocation): Promise<Answer> {
  const isStranded = args[1] === "shortcut" && !(await disk.readText(PS_SHIM))?.text.includes(END_OF_SHIM);
  return isStranded ? {} : { deny: `TFW: ${reason}` };
}
