import { t } from "../../hooks/messages/mod.ts";
import { findProject } from "../../hooks/project/root.ts";
import { trustProject } from "../../hooks/trust/trust_project.ts";
import { defineCommand } from "../command.ts";
import { locateRoot } from "../locate_root.ts";

export default defineCommand({
  about: () => t.trust.about,
  // `--trust` is how `install` spells the same consent.
  signature: { positionals: { dir: "required" }, options: { yes: "flag", trust: "flag" } },
  async run({ dir, yes, trust }, { cwd }) {
    const { root } = await locateRoot(dir, cwd);
    return await trustProject((await findProject(root, root)).root, yes || trust);
  },
});
