import { UsageError } from "../../hooks/cli/command.ts";
import { t, useLanguage } from "../../hooks/messages/mod.ts";
import { setupMessages } from "../../hooks/messages/setup.ts";
import { Disk } from "../../hooks/project/disk/disk.ts";
import { defineCommand } from "../command.ts";
import { editionNamed, type Starter, starterFor, starterOf } from "../editions.ts";
import { firstPerson } from "../first_person.ts";
import { installProject } from "../install.ts";
import { languageNamed } from "../language.ts";
import { resolveFolder } from "../place.ts";
import { loadRelease } from "../release.ts";
import { report } from "../report.ts";
import { trustInstalled } from "../trust_installed.ts";

export default defineCommand({
  about: () => setupMessages().about.install,
  signature: {
    positionals: { dir: "optional" },
    options: {
      "edition": "optional",
      "lang": "optional",
      "name": "optional",
      "handle": "optional",
      "trust": "flag",
      "dry-run": "flag",
    },
  },
  storesText: true,
  async run(given, { cwd, mayAsk }) {
    const answers = mayAsk ? await (await import("../questions.ts")).askToInstall(given.dir, cwd) : {};
    const { dir, edition, lang, name, handle, trust, "dry-run": dryRun } = { ...given, ...answers };
    if (!dir?.trim()) throw new UsageError(t.cli.missing("<dir>"));
    const person = firstPerson(name, handle);
    const root = await resolveFolder(dir, cwd);
    const starter = await chooseStarter(root, edition, lang);
    // The folder may have come from an answer, after the language was chosen.
    await useLanguage(starter.language);
    const plan = await installProject(root, await loadRelease(starter), { person, dryRun });
    const trusting = trust && starter.hasHooks && !dryRun;
    const outcome = report("install", plan, starter, dryRun, { withNextStep: !trusting });
    return trusting ? await trustInstalled(root, outcome) : outcome;
  },
});

/** Unless told otherwise, a project keeps its language and, if it has hooks, its edition. Any other folder gets Assisted. */
async function chooseStarter(root: string, edition: string | undefined, lang: string | undefined): Promise<Starter> {
  const present = await starterOf(new Disk(root));
  const usual = present?.hasHooks ? present.edition : "Assisted";
  return starterFor(edition === undefined ? usual : editionNamed(edition), languageNamed(lang) ?? present?.language);
}
