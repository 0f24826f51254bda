import { setupMessages } from "../hooks/messages/setup.ts";
import { Disk } from "../hooks/project/disk/disk.ts";
import { MANIFEST_FILE } from "../hooks/project/manifest.ts";
import { carryOut } from "./carry_out.ts";
import { planHookEntryRemoval } from "./hook_entries.ts";
import { readInstalled } from "./installed.ts";
import { Plan } from "./plan.ts";
import { planProgramRemoval } from "./program.ts";
import { denoPlaces } from "./provide_deno.ts";
import type { Release } from "./release.ts";
import { planDocumentRemoval } from "./remove_documents.ts";
import { planSandboxConfigRemoval } from "./sandbox_config.ts";

/** Takes out what TFW added and nobody has changed. Tasks, profiles, knowledge and filled-in forms stay. */
export async function uninstallProject(root: string, release: Release, dryRun: boolean = false): Promise<Plan> {
  const { hasHooks } = release.starter;
  const disk = new Disk(root);
  const plan = await carryOut(() => planUninstall(disk, release), { dryRun, lock: hasHooks ? "remove" : "none" });
  const copy = denoPlaces().at(-1)!;
  if (hasHooks && plan.steps.length > 0 && await new Disk(copy).exists("")) {
    plan.note("deno-kept", copy, setupMessages().notes.denoKept(copy));
  }
  return plan;
}

/** The entries go first, so that Codex never calls half a program; the manifest goes last, as a second run needs it. */
export async function planUninstall(disk: Disk, release: Release): Promise<Plan> {
  const plan = new Plan(disk);
  const installed = await readInstalled(disk);
  if (release.starter.hasHooks) {
    await planHookEntryRemoval(plan);
    await planSandboxConfigRemoval(plan);
    await planProgramRemoval(plan, release.program, installed);
  }
  await planDocumentRemoval(plan, release, installed);
  await plan.removeOffers();
  await plan.remove(MANIFEST_FILE);
  return plan;
}
