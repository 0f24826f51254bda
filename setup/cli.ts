import type { CommandTable } from "../hooks/cli/command.ts";
import { runCli } from "../hooks/cli/run_cli.ts";
import type { SetupContext } from "./command.ts";

const commands: CommandTable<SetupContext> = {
  install: () => import("./commands/install.ts"),
  trust: () => import("./commands/trust.ts"),
  doctor: () => import("./commands/doctor.ts"),
  migrate: () => import("./commands/migrate.ts"),
  update: () => import("./commands/update.ts"),
  uninstall: () => import("./commands/uninstall.ts"),
  build: () => import("./commands/build.ts"),
};

const context = { cwd: Deno.env.get("INIT_CWD") ?? Deno.cwd() };
Deno.exit(await runCli({ name: "deno task", commands, context }, Deno.args));
