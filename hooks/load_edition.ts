import type { CommandTable } from "./cli/command.ts";
import type { Context } from "./commands/context.ts";
import { t } from "./messages/mod.ts";
import { Refusal } from "./project/refusal.ts";
import type { Project } from "./project/root.ts";

/* The one point at which Verified plugs in. Nothing else outside `verified/` imports from it. */

export async function withExtension(project: Project): Promise<Project> {
  if (project.edition !== "Verified") return project;
  // Assisted's bundle lacks this code, and somebody may have changed the marker by hand.
  const notInstalled = (cause: unknown): never => {
    if ((cause as { code?: string }).code !== "ERR_MODULE_NOT_FOUND") throw cause;
    throw new Refusal("edition-not-installed", t.root.verifiedNotInstalled(project.root));
  };
  const { VERIFIED, loadVerifiedMessages } = await import("./verified/extension.ts").catch(notInstalled);
  await loadVerifiedMessages();
  return { ...project, extension: VERIFIED };
}

/** The commands that an edition adds to Assisted's, or puts in their place. */
export async function editionCommands({ edition }: Project): Promise<CommandTable<Context>> {
  return edition === "Verified" ? (await import("./verified/commands/table.ts")).VERIFIED_COMMANDS : {};
}
