import { UsageError } from "../../hooks/cli/command.ts";
import { t } from "../../hooks/messages/mod.ts";
import { setupMessages } from "../../hooks/messages/setup.ts";
import { Disk } from "../../hooks/project/disk/disk.ts";
import { defineCommand } from "../command.ts";
import { ASSISTED, type Starter, starterNamed, starterOf } from "../editions.ts";
import { firstPerson } from "../first_person.ts";
import { installProject } from "../install.ts";
import { resolveFolder } from "../place.ts";
import { loadRelease } from "../release.ts";
import { report } from "../report.ts";
import { trustInstalled } from "../trust_installed.ts";

export default defineCommand({
  about: () => setupMessages().about.install,
  signature: {
    positionals: { dir: "optional" },
    options: { "edition": "optional", "name": "optional", "handle": "optional", "trust": "flag", "dry-run": "flag" },
  },
  storesText: true,
  async run(given, { cwd, mayAsk }) {
    const answers = mayAsk ? await (await import("../questions.ts")).askToInstall(given.dir, cwd) : {};
    const { dir, edition, name, handle, trust, "dry-run": dryRun } = { ...given, ...answers };
    if (!dir?.trim()) throw new UsageError(t.cli.missing("<dir>"));
    const person = firstPerson(name, handle);
    const root = await resolveFolder(dir, cwd);
    const starter = await chooseStarter(root, edition);
    const plan = await installProject(root, await loadRelease(starter), { person, dryRun });
    const trusting = trust && starter.hasHooks && !dryRun;
    const outcome = report("install", plan, starter, dryRun, { withNextStep: !trusting });
    return trusting ? await trustInstalled(root, outcome) : outcome;
  },
});

/** With no `--edition`, a project with hooks keeps its own, and any other folder gets Assisted. */
async function chooseStarter(root: string, edition: string | undefined): Promise<Starter> {
  if (edition === undefined) {
    const present = await starterOf(new Disk(root));
    return present?.hasHooks ? present : ASSISTED;
  }
  return starterNamed(edition);
}
