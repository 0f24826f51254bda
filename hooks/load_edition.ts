import type { CommandTable } from "./cli/command.ts";
import type { Context } from "./commands/context.ts";
import type { Project } from "./project/root.ts";

/* The one point at which Verified plugs in. Nothing else outside `verified/` imports from it. */

export async function withExtension(project: Project): Promise<Project> {
  if (project.edition !== "Verified") return project;
  return { ...project, extension: (await import("./verified/extension.ts")).VERIFIED };
}

/** The commands that an edition adds to Assisted's, or puts in their place. */
export async function editionCommands({ edition }: Project): Promise<CommandTable<Context>> {
  return edition === "Verified" ? (await import("./verified/commands/table.ts")).VERIFIED_COMMANDS : {};
}
