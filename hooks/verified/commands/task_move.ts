import { oneOf } from "../../cli/parse_arguments.ts";
import { defineCommand } from "../../commands/context.ts";
import assistedMove, { TASK_MOVE } from "../../commands/task_move.ts";
import { t } from "../../messages/mod.ts";
import { v } from "../../messages/verified.ts";
import { Refusal } from "../../project/refusal.ts";
import { findTask } from "../../project/tasks/find_task.ts";
import { readStatus, STATUSES } from "../../project/tasks/status.ts";
import { advance } from "../card/advance.ts";
import { readCard } from "../card/card.ts";
import { findCard } from "../card/find_card.ts";
import { isFinishedEarlier } from "../card/finished_earlier.ts";
import { whatNext } from "../card/next.ts";
import { STAGES } from "../card/stages.ts";
import { cardOutcome } from "./card_outcome.ts";

/** Blocks a card, or puts it back in the folder of its stage. Every other move belongs to the table of transitions. */
export default defineCommand({
  about: () => v.cards.about.taskMove,
  signature: TASK_MOVE,
  storesText: true,
  async run(args, context) {
    const to = readStatus(args.status) ?? oneOf("<status>", args.status, STATUSES);
    const workspace = await context.read(args.as);
    const card = readCard(await findTask(workspace, args.id));
    const home = await isFinishedEarlier(workspace, card) ? "done" : STAGES[card.stage].folder;
    if (to === home) return assistedMove.run(args as never, context);

    const { id } = (await findCard(workspace, card.task.id)).task;
    if (to !== "blocked") throw new Refusal("forbidden-move", v.cards.noShortcut(to, await whatNext(workspace, card)));
    if (args.reason === undefined) throw new Refusal("no-reason", t.tasks.blockedNeedsReason);
    return context.write(
      args.as,
      async (workspace, writer) =>
        cardOutcome(
          workspace,
          await advance(workspace, writer, await findCard(workspace, id), { action: "block", note: args.reason }),
        ),
    );
  },
});
