import type { CommandTable } from "../cli/command.ts";
import type { Context } from "./context.ts";

export const COMMANDS: CommandTable<Context> = {
  "status": () => import("./status.ts"),
  "check": () => import("./check.ts"),
  "task new": () => import("./task_new.ts"),
  "task start": () => import("./task_start.ts"),
  "task log": () => import("./task_log.ts"),
  "task move": () => import("./task_move.ts"),
  "task show": () => import("./task_show.ts"),
  "task list": () => import("./task_list.ts"),
  "knowledge add": () => import("./knowledge_add.ts"),
  "risk": () => import("./risk.ts"),
  "people add": () => import("./people_add.ts"),
  "people list": () => import("./people_list.ts"),
  "whoami": () => import("./whoami.ts"),
  "trust": () => import("./trust.ts"),
  "doctor": () => import("./doctor.ts"),
};
