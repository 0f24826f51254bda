import { defineCommand } from "../../commands/context.ts";
import { v } from "../../messages/verified.ts";
import { finishBranch } from "../git/finish.ts";
import { withRepository } from "../git/with_repository.ts";

export default defineCommand({
  about: () => v.git.about.finish,
  signature: { positionals: { branch: "optional" } },
  async run({ branch }, context) {
    const finished = await withRepository(await context.read(), (repo) => finishBranch(repo, branch));
    return { text: v.git.finished(finished), json: { ...finished } };
  },
});
