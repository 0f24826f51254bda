import { defineCommand } from "../../commands/context.ts";
import { v } from "../../messages/verified.ts";
import { syncBranch } from "../git/sync.ts";
import { withRepository } from "../git/with_repository.ts";

export default defineCommand({
  about: () => v.git.about.sync,
  signature: {},
  async run(_, context) {
    const synced = await withRepository(await context.read(), syncBranch);
    return { text: v.git.synced(synced), json: { ...synced } };
  },
});
