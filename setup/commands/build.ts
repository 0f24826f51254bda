import { setupMessages } from "../../hooks/messages/setup.ts";
import { buildEdition } from "../build.ts";
import { defineCommand } from "../command.ts";
import { STARTERS } from "../editions.ts";

export default defineCommand({
  about: () => setupMessages().about.build,
  signature: {},
  async run() {
    const starters = STARTERS.filter(({ hasHooks }) => hasHooks);
    for (const starter of starters) await buildEdition(starter);
    const folders = starters.map(({ folder }) => folder);
    return { text: setupMessages().built(folders), json: { folders } };
  },
});
