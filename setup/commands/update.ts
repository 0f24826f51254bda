import { setupMessages } from "../../hooks/messages/setup.ts";
import { Disk } from "../../hooks/project/disk/disk.ts";
import { Refusal } from "../../hooks/project/refusal.ts";
import { defineCommand } from "../command.ts";
import { editionNamed, starterFor, starterOf } from "../editions.ts";
import { installProject } from "../install.ts";
import { readInstalled } from "../installed.ts";
import { languageNamed } from "../language.ts";
import { editionIn, resolveFolder } from "../place.ts";
import { loadRelease } from "../release.ts";
import { report } from "../report.ts";

export default defineCommand({
  about: () => setupMessages().about.update,
  signature: {
    positionals: { dir: "required" },
    options: { "edition": "optional", "lang": "optional", "dry-run": "flag" },
  },
  async run({ dir, "edition": wanted, lang, "dry-run": dryRun }, { cwd }) {
    const { refusals } = setupMessages();
    const root = await resolveFolder(dir, cwd);
    const disk = new Disk(root);
    const edition = await editionIn(disk);
    if (edition === "Light") throw new Refusal("light-project", refusals.light(root));
    if (edition === undefined && !(await readInstalled(disk)).hasProgram) {
      throw new Refusal("not-installed", refusals.notInstalled(root));
    }
    const present = await starterOf(disk) ?? starterFor("Assisted");
    const starter = starterFor(
      wanted === undefined ? present.edition : editionNamed(wanted),
      languageNamed(lang) ?? present.language,
    );
    const plan = await installProject(root, await loadRelease(starter), { dryRun, mayConvert: true });
    return report("update", plan, starter, dryRun);
  },
});
