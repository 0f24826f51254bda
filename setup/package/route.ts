import { Disk } from "../../hooks/lib/disk/disk.ts";
import { ancestorsOf, realPath } from "../../hooks/lib/disk/paths.ts";
import { runAttached } from "../../hooks/lib/process/run_process.ts";
import { Refusal } from "../../hooks/lib/refusal.ts";
import { shimCommand } from "../../hooks/project/command_line.ts";
import { END_OF_SHIM, PS_SHIM, SH_SHIM } from "../../hooks/project/layout.ts";
import { SETUP_COMMANDS } from "../commands/table.ts";
import { editionIn, isProject } from "../install/place.ts";
import { packageMessages } from "./messages.ts";

/** Who answers a call of the package's `tfw`. `either` and `help` go to the project if there is one. */
export type Route = "setup" | "project" | "either" | "help";

/** A project has these too, where they take no folder. */
const IN_BOTH: readonly string[] = ["trust", "doctor"];

export function routeOf([name = "help", ...rest]: readonly string[]): Route {
  if (["help", "--help", "-h"].includes(name)) return "help";
  if (IN_BOTH.includes(name) && rest.every((arg) => arg.startsWith("--"))) return "either";
  return name === "--version" || Object.hasOwn(SETUP_COMMANDS, name) ? "setup" : "project";
}

const SHIM = Deno.build.os === "windows" ? PS_SHIM : SH_SHIM;

/** The nearest folder with a whole shim, from `cwd` upwards. A half-synced one would run, say nothing and exit 0. */
export async function nearestShim(cwd: string): Promise<string | undefined> {
  for (const folder of await foldersFrom(cwd)) {
    const bytes = await new Disk(folder).readBytes(SHIM);
    if (bytes === undefined) continue;
    if (new TextDecoder().decode(bytes).includes(END_OF_SHIM)) return folder;
    throw new Refusal("no-shim", packageMessages.noShim(folder));
  }
  return undefined;
}

export async function whyNoShim(cwd: string): Promise<Refusal> {
  const say = packageMessages;
  for (const folder of await foldersFrom(cwd)) {
    if (!await isProject(folder)) continue;
    return await editionIn(new Disk(folder)) === "Light"
      ? new Refusal("light-project", say.lightHasNoCommands(folder))
      : new Refusal("no-shim", say.noShim(folder));
  }
  return new Refusal("no-root", say.outsideProject(cwd));
}

/** The project answers with its own version and permissions, on this process's standard streams. Gives its exit code. */
export async function runShim(root: string, args: readonly string[]): Promise<number> {
  const [shell, ...flags] = shimCommand(root);
  // `doctor` must look for Deno as a hook does, which knows nothing of the package's.
  const env: Record<string, string> = args[0] === "doctor" ? {} : { TFW_DENO: Deno.execPath() };
  return await runAttached(shell, [...flags, ...args], { env });
}

async function foldersFrom(cwd: string): Promise<string[]> {
  const folder = await realPath(cwd);
  return [folder, ...ancestorsOf(folder)];
}
