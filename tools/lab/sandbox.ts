// Where test projects live. Deno caches a compiled file by its path, and a call that finds nothing cached costs about
// three times as much. So the projects of one test run take turns at a few paths, each with a cache of its own.
import { existsSync } from "node:fs";
import { DatabaseSync } from "node:sqlite";
import { KEPT_BUNDLES } from "../../setup/release/bundle.ts";

/** Names the folder that `deno task test` makes for a run, and removes after it. */
export const RUN_VARIABLE = "TFW_TEST_RUN";
export const RUN_FOLDER: string | undefined = Deno.env.get(RUN_VARIABLE);

export function makeTempFolder(): string {
  return Deno.realPathSync(Deno.makeTempDirSync({ prefix: "tfw-test-" })).replaceAll("\\", "/");
}

/** Makes an empty folder. Removing it frees its path for the next project. */
export function makeSandbox(): string {
  if (RUN_FOLDER === undefined) return makeTempFolder();
  const sandbox = makeNumberedFolder(`${RUN_FOLDER}/`);
  emptyCacheLog(sandbox);
  return sandbox;
}

/** Deno leaves compiled code in SQLite's write-ahead log, and every start reads the whole log: a quarter of a call. */
function emptyCacheLog(sandbox: string) {
  const path = `${cacheOf(sandbox).DENO_DIR}/v8_code_cache_v2`;
  if (!existsSync(`${path}-wal`)) return;
  using cache = new DatabaseSync(path, { timeout: 10_000 });
  cache.exec("PRAGMA synchronous = OFF; PRAGMA wal_checkpoint(TRUNCATE)");
}

/** Makes the folder whose path is `start` and the lowest free number. */
export function makeNumberedFolder(start: string): string {
  for (let number = 1;; number++) {
    try {
      Deno.mkdirSync(start + number);
      return start + number;
    } catch (error) {
      if (!(error instanceof Deno.errors.AlreadyExists)) throw error;
    }
  }
}

/** The variables that give Deno the cache of a sandbox's path. Outside a test run it uses the home folder. */
export function cacheOf(sandbox: string): Record<string, string> {
  return RUN_FOLDER === undefined ? {} : { DENO_DIR: `${sandbox}-cache` };
}

/** The variables that let a set-up command take the bundles that this run has built. */
export function keptBundles(): Record<string, string> {
  return { [KEPT_BUNDLES]: Deno.env.get(KEPT_BUNDLES) ?? "" };
}
