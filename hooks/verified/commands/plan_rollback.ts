import { UsageError } from "../../cli/command.ts";
import { oneOf } from "../../cli/parse_arguments.ts";
import { defineCommand } from "../../commands/context.ts";
import { v } from "../../messages/verified.ts";
import { Refusal } from "../../project/refusal.ts";
import { recordUndone, rollBack, SCOPES, stepsToUndo } from "../plan/run/roll_back.ts";
import { planOutcome, withRun } from "./with_run.ts";

/** It needs no fresh review: the way back must stay open when a plan has gone stale. */
export default defineCommand({
  about: () => v.plans.about.rollback,
  signature: {
    positionals: { id: "required" },
    options: { "scope": "optional", "by-hand": "optional", "as": "optional" },
  },
  storesText: true,
  run({ "by-hand": byHand, ...args }, context) {
    const scope = oneOf("--scope", args.scope ?? "step", SCOPES);
    if (byHand !== undefined && scope !== "step") throw new UsageError(v.planRun.byHandIsOneStep);
    return withRun(context, args, async (run) => {
      const steps = stepsToUndo(run.stored, scope);
      if (steps.length === 0) throw new Refusal("nothing-to-undo", v.planRun.nothingToUndo);
      await (byHand === undefined ? rollBack(run, steps) : recordUndone(run, steps[0]!, byHand));
      const undone = steps.map(({ id }) => id);
      const { text, json } = planOutcome(run, undefined, v.planRun.undone(undone));
      return { text, json: { ...json, undone } };
    });
  },
});
