// `deno task test [files and flags of deno test]`: prepares everything, then runs the tests with no network if it can.
// With no arguments, it takes them from TFW_TESTS.
import { delimiter, dirname } from "node:path";
import { runAttached } from "../hooks/lib/process/run_process.ts";
import { CHECKOUT } from "../setup/checkout.ts";
import { KEPT_BUNDLES } from "../setup/release/bundle.ts";
import { inMemoryPrefix, NO_NAMESPACE, offlinePrefix } from "../tools/lab/namespace.ts";
import { cacheCodex } from "../tools/lab/pinned_codex.ts";
import { makeTempFolder, RUN_VARIABLE } from "../tools/lab/sandbox.ts";
import { isInstalled, type ToolName, TOOLS, TOOLS_REQUIRED } from "./support/tools.ts";
import { cacheDenoPackage } from "./system/dist/npm_cache.ts";

const DENO = Deno.execPath();

// Under npx, the `deno` on PATH is a wrapper that needs Node and is slow to start.
Deno.env.set("PATH", dirname(DENO) + delimiter + Deno.env.get("PATH"));
Deno.env.set("DENO_NO_UPDATE_CHECK", "1");
// npx sets this, and TFW then advises `npx -y deno task`. A test must not depend on how the suite was started.
Deno.env.delete("npm_command");

const offline = await offlinePrefix();
if (!offline) goWithout(`the real Codex: ${NO_NAMESPACE}`);
if (!Deno.env.get("TFW_CLAUDE")) {
  console.error("Skipping the tests of the real Claude Code: TFW_CLAUDE does not name it.");
}
for (const [name, { tests }] of Object.entries(TOOLS)) {
  // Windows has a PowerShell of its own.
  if (name === "pwsh" && Deno.build.os === "windows") continue;
  if (!isInstalled(name as ToolName)) goWithout(`${tests}: they need ${name}`);
}
if (isInstalled("npm")) await cacheDenoPackage();

const runFolder = makeTempFolder();
Deno.env.set(KEPT_BUNDLES, runFolder);
await prepare("install", "--quiet");
await prepare("task", "--quiet", "build");
if (offline) await cacheCodex();

const projects = `${runFolder}/projects`;
Deno.mkdirSync(projects);
Deno.env.set(RUN_VARIABLE, projects);
const inMemory = await inMemoryPrefix(projects);

const chosen = Deno.args.length > 0 ? Deno.args : Deno.env.get("TFW_TESTS")?.match(/\S+/g) ?? [];
const [program, ...args] = [...inMemory ?? [], ...offline ?? [], DENO, "run", "-A", "tests/support/run_files.ts"];
const code = await runAttached(program!, [...args, ...chosen], { cwd: CHECKOUT });
await Deno.remove(runFolder, { recursive: true });
Deno.exit(code);

function goWithout(what: string) {
  console.error(`${TOOLS_REQUIRED ? "CI must not skip" : "Skipping"} the tests of ${what}.`);
  if (TOOLS_REQUIRED) Deno.exit(1);
}

async function prepare(...args: string[]) {
  const { code } = await new Deno.Command(DENO, { args, cwd: CHECKOUT }).spawn().status;
  if (code !== 0) Deno.exit(code);
}
