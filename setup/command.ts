import { commandFactory } from "../hooks/cli/command.ts";

export interface SetupContext {
  /** The folder where the user typed the command. `deno task` itself runs in the checkout. */
  cwd: string;
}

export const defineCommand = commandFactory<SetupContext>();
