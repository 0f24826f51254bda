import { setupMessages } from "../../hooks/messages/setup.ts";
import { Disk } from "../../hooks/project/disk/disk.ts";
import { refuseUnfinishedMigration } from "../../hooks/project/migration.ts";
import { Refusal } from "../../hooks/project/refusal.ts";
import { defineCommand } from "../command.ts";
import { starterFor, starterOf } from "../editions.ts";
import { resolveFolder } from "../place.ts";
import { loadRelease } from "../release.ts";
import { report } from "../report.ts";
import { uninstallProject } from "../uninstall.ts";

export default defineCommand({
  about: () => setupMessages().about.uninstall,
  signature: { positionals: { dir: "required" }, options: { "dry-run": "flag" } },
  async run({ dir, "dry-run": dryRun }, { cwd }) {
    const disk = new Disk(await resolveFolder(dir, cwd));
    if (!await disk.exists("")) throw new Refusal("no-folder", setupMessages().refusals.noFolder(disk.root));
    await refuseUnfinishedMigration(disk);
    const starter = await starterOf(disk) ?? starterFor("Assisted");
    return report("uninstall", await uninstallProject(disk.root, await loadRelease(starter), dryRun), starter, dryRun);
  },
});
