// Runs each test file in a process of its own, and adds up the results. In `deno test --parallel` they would share one,
// which grows large, and starting Git or a check then means copying it while every other test waits.
// Arguments are those of `deno test`, and with any there is just that one run.
import { globSync } from "node:fs";
import { stripVTControlCharacters } from "node:util";
import pMap from "p-map";
import { writeAll } from "../../hooks/lib/cli/stdio.ts";

const SUMMARY = /^(?:ok|FAILED) \| (\d+) passed.*? \| (\d+) failed(?:.*? \| (\d+) ignored)?/gm;
/** One more than the cores, because many tests wait for a deadline or a server. */
const AT_ONCE = navigator.hardwareConcurrency + 1;

const files = globSync("tests/**/*_test.ts", { exclude: ["tests/windows"] }).sort();
const runs = Deno.args.length > 0
  ? [await denoTest(["--parallel", "--ignore=tests/windows,.ci/tools", ...Deno.args], { isLive: true })]
  : await pMap(files, (file) => denoTest([file]), { concurrency: AT_ONCE });

const failed = runs.filter(({ code }) => code !== 0);
if (runs.length > 1) { for (const { args } of failed) console.log(`FAILED: ${args}`); }
const total = (column: number) => runs.reduce((sum, { summary }) => sum + Number(summary?.[column] ?? 0), 0);
console.log(`${total(1)} passed, ${total(2)} failed, ${total(3)} skipped`);
Deno.exit(failed[0]?.code ?? 0);

/** Unless it `isLive`, its output is printed in one piece when it ends. */
async function denoTest(args: string[], { isLive = false } = {}) {
  const tests = new Deno.Command(Deno.execPath(), { args: ["test", "-A", "--no-check", ...args], stdout: "piped" })
    .spawn();
  let output = "";
  for await (const text of tests.stdout.pipeThrough(new TextDecoderStream())) {
    if (isLive) writeAll(Deno.stdout, text);
    output += text;
  }
  if (!isLive) writeAll(Deno.stdout, output);
  const { code } = await tests.status;
  return { args, code, summary: [...stripVTControlCharacters(output).matchAll(SUMMARY)].at(-1) };
}
