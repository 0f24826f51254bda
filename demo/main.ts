// `deno task demo [story]`: the real Codex and a scripted model play a story in a temporary project.
import { bundleHooks } from "../setup/bundle.ts";
import { isOffline, NO_NAMESPACE, offlinePrefix } from "../tests/lab/namespace.ts";
import { cacheCodex } from "../tests/lab/pinned_codex.ts";
import { assisted } from "./stories/assisted.ts";
import { verified } from "./stories/verified.ts";
import { Narrator, type Story } from "./narrator.ts";

const STORIES: Readonly<Record<string, Story>> = { assisted, verified };

const [name = "assisted", ...extra] = Deno.args;
if (!Object.hasOwn(STORIES, name) || extra.length > 0) {
  console.error(`Usage: deno task demo [${Object.keys(STORIES).join("|")}]`);
  Deno.exit(name === "--help" ? 0 : 2);
}

if (isOffline()) await STORIES[name]!(new Narrator());
else Deno.exit(await restartOffline());

async function restartOffline(): Promise<number> {
  const offline = await offlinePrefix();
  if (offline === undefined) {
    console.error(`The demo runs Codex only with the network cut off, which is not possible here: ${NO_NAMESPACE}.`);
    return 1;
  }
  // A story installs a project, so the bundler and the libraries have to be downloaded now.
  await Promise.all([cacheCodex(), bundleHooks("Verified")]);
  const [program, ...args] = [...offline, Deno.execPath(), "run", "-A", import.meta.filename!, ...Deno.args];
  return (await new Deno.Command(program!, { args }).spawn().status).code;
}
