import { defineCommand } from "../../commands/context.ts";
import { v } from "../../messages/verified.ts";
import { pushBranch } from "../git/push.ts";
import { withRepository } from "../git/with_repository.ts";

export default defineCommand({
  about: () => v.git.about.push,
  signature: { options: { remote: "optional" } },
  async run({ remote }, context) {
    const pushed = await withRepository(await context.read(), (repo) => pushBranch(repo, remote));
    return { text: v.git.pushed(pushed), json: { ...pushed } };
  },
});
