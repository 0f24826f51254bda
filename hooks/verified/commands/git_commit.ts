import { defineCommand } from "../../commands/context.ts";
import { v } from "../../messages/verified.ts";
import { commitFiles } from "../git/commit.ts";
import { withRepository } from "../git/with_repository.ts";

export default defineCommand({
  about: () => v.git.about.commit,
  signature: { options: { message: "required", path: "required list" } },
  storesText: true,
  async run({ message, path: paths }, context) {
    const { cwd } = context.invocation;
    const committed = await withRepository(await context.read(), (repo) => commitFiles(repo, { cwd, paths, message }));
    return { text: v.git.committed(committed), json: { ...committed } };
  },
});
