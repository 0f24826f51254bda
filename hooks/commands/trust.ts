import { t } from "../messages/mod.ts";
import { trustProject } from "../trust/trust_project.ts";
import { defineCommand } from "./context.ts";

export default defineCommand({
  about: () => t.trust.about,
  signature: { options: { yes: "flag" } },
  run: async ({ yes }, { project }) => trustProject((await project).root, yes),
});
