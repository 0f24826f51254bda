import type { Workspace } from "../../project/workspace.ts";
import { lockRepository } from "./checkpoint.ts";
import { Repository } from "./repository.ts";

/** Runs `work` as the only `tfw git` command that changes this work tree. The project itself stays unlocked for Git's hooks. */
export async function withRepository<T>(workspace: Workspace, work: (repo: Repository) => Promise<T>): Promise<T> {
  const repo = await Repository.open(workspace);
  using _ = await lockRepository(repo);
  return await work(repo);
}
