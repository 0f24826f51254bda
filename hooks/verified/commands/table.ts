import type { CommandTable } from "../../cli/command.ts";
import type { Context } from "../../commands/context.ts";

/** A name that Assisted has too replaces its command. */
export const VERIFIED_COMMANDS: CommandTable<Context> = {
  "task new": () => import("./task_new.ts"),
  "task start": () => import("./task_start.ts"),
  "task move": () => import("./task_move.ts"),
  "card next": () => import("./card_next.ts"),
  "card kit": () => import("./card_kit.ts"),
  "card run": () => import("./card_run.ts"),
  "card hand-in": () => import("./card_hand_in.ts"),
  "card close": () => import("./card_close.ts"),
  "card reslice": () => import("./card_reslice.ts"),
  "verify": () => import("./verify.ts"),
  "review": () => import("./review.ts"),
};
