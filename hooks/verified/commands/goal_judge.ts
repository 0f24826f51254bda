import { UsageError } from "../../cli/command.ts";
import { oneOf } from "../../cli/parse_arguments.ts";
import { defineCommand } from "../../commands/context.ts";
import { v } from "../../messages/verified.ts";
import { isUnfilled, oneLine } from "../../project/records/user_text.ts";
import { findGoal, GOAL_VERDICTS } from "../goals/goal.ts";
import { withOpenCycle } from "../goals/goal_log.ts";
import { judgeGoal } from "../goals/judge_goal.ts";
import { goalOutcome } from "./goal_outcome.ts";

/** Exits 0 whenever the verdict is recorded, whichever it is. */
export default defineCommand({
  about: () => v.goals.about.judge,
  signature: {
    positionals: { id: "required" },
    options: { verdict: "required", reason: "required", left: "list", as: "optional" },
  },
  storesText: true,
  run({ id, reason, left, as, ...args }, context) {
    const verdict = oneOf("--verdict", args.verdict, GOAL_VERDICTS);
    if (isUnfilled(reason)) throw new UsageError(v.goals.needsText("--reason"));
    if (verdict === "reached" && left.length > 0) throw new UsageError(v.goals.reachedWithLeft);
    return context.write(as, async (workspace, writer) => {
      const judgement = { verdict, reason: oneLine(reason), left: left.map(oneLine) };
      const goal = await judgeGoal(workspace, writer, await findGoal(workspace, id), judgement);
      return goalOutcome(await withOpenCycle(workspace, goal), v.goals.judged);
    });
  },
});
