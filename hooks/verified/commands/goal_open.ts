import { UsageError } from "../../cli/command.ts";
import { defineCommand } from "../../commands/context.ts";
import { v } from "../../messages/verified.ts";
import { newId } from "../../project/records/new_id.ts";
import { isUnfilled } from "../../project/records/user_text.ts";
import { renderGoalPage } from "../goals/format.ts";
import { readGoal } from "../goals/goal.ts";
import { withOpenCycle } from "../goals/goal_log.ts";
import { GOAL_FILE, GOALS } from "../layout.ts";
import { currentParty } from "../party.ts";
import { goalOutcome } from "./goal_outcome.ts";

export default defineCommand({
  about: () => v.goals.about.open,
  signature: { positionals: { title: "required" }, options: { image: "required", as: "optional" } },
  storesText: true,
  run({ title, image, as }, context) {
    if (isUnfilled(image)) throw new UsageError(v.goals.needsText("--image"));
    return context.write(as, async (workspace, writer) => {
      const opener = currentParty(workspace);
      const id = await newId(opener.actor, title, (id) => workspace.disk.exists(`${GOALS}/${id}`));
      await writer.createFolder(`${GOALS}/${id}`, { [GOAL_FILE]: renderGoalPage(id, title, image, opener) });
      return goalOutcome(await withOpenCycle(workspace, await readGoal(workspace, id)), v.goals.opened(opener.actor));
    });
  },
});
