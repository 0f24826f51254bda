import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { sha256 } from "../../../hooks/lib/hash.ts";
import { BUNDLE } from "../../../hooks/project/layout.ts";
import { CHECKOUT } from "../../../setup/checkout.ts";
import { STARTERS } from "../../../setup/release/editions.ts";
import { joinEventChunks } from "../../../setup/release/join_chunks.ts";
import { committedFiles } from "../../../tools/build/starters.ts";
import { TestProject } from "../../../tools/lab/project.ts";
import { CURRENT, Folder } from "./folder.ts";

Deno.test("the generated files in each edition are up to date", async () => {
  for (const starter of STARTERS.filter(({ hasHooks }) => hasHooks)) {
    const { folder } = starter;
    for (const [path, text] of Object.entries(await committedFiles(starter))) {
      const found = Deno.readTextFileSync(`${CHECKOUT}/${folder}/${path}`);
      assert.equal(found, text, `${folder}/${path} is stale: run \`deno task build\` and commit the result`);
    }
  }
});

Deno.test("only Verified's shims let a task's commands start programs", async () => {
  for (const starter of STARTERS.filter(({ hasHooks }) => hasHooks)) {
    const shim = (await committedFiles(starter))[".codex/hooks/tfw-hook.sh"]!;
    assert.equal(shim.includes("  task) extra=--allow-run"), starter.edition === "Verified");
  }
});

Deno.test("the entries of hooks.json are frozen", async () => {
  const entries = JSON.stringify(
    JSON.parse((await committedFiles(STARTERS.find(({ hasHooks }) => hasHooks)!))[".codex/hooks.json"]!),
  );
  assert.equal(
    await sha256(entries),
    "4ec275be0ed488c65060cb2072bfe130b33f94d88a696041522e554044f3ad2f",
    "Codex silently skips a changed entry in every existing project until its user trusts it again",
  );
});

Deno.test("a copy of the built edition is exactly what install makes of an empty folder", async () => {
  using copy = new TestProject();
  using folder = new Folder();
  await folder.install();
  assert.deepEqual(folder.snapshot(), copy.snapshot());
});

Deno.test("the bundle names no path of this machine and holds no sentence of the installer", () => {
  for (const [path, text] of Object.entries(CURRENT.program)) {
    assert.ok(!text.includes(`${CHECKOUT}/`) && !text.includes("denoNotCopied"), path);
  }
});

Deno.test("the bundle does not depend on the order in which a disk lists its files", async () => {
  const built = Object.entries({
    "main.js": 'import("./english-A.js");import("./extension-A.js")',
    "extension-A.js": 'import("./english-B.js")',
    "english-A.js": 'import"./chunk-1.js";import"./chunk-2.js"',
    "english-B.js": 'import"./chunk-2.js"',
    "chunk-1.js": "console.log(1)",
    "chunk-2.js": "console.log(2)",
  });
  for (const listing of [built, built.toReversed()]) {
    using folder = new Folder(Object.fromEntries(listing));
    const files = new Map(listing);
    await joinEventChunks(folder.root, files);
    assert.deepEqual([...files.keys()].filter((name) => name.startsWith("chunk-")), ["chunk-JOINED00.js"]);
  }
});

Deno.test("an event loads few files, because it pays for each at every start", () => {
  const load = (stem) => {
    const [path, text] = Object.entries(CURRENT.program).find(([path]) => path.startsWith(`${BUNDLE}/${stem}`))!;
    return [path, ...[...text.matchAll(/(?:from|import)"\.\/([^"]+)"/g)].flatMap(([, name]) => load(name))];
  };
  for (const stems of [["pre_tool_use"], ["pre_tool_use", "guard_call"], ["in_project"], ["recording"]]) {
    const files = new Set(["main", ...stems].flatMap(load));
    assert.ok(files.size <= 9, [...files].join(", "));
  }
});

Deno.test("Codex's events and commands work without the file of Claude Code's protocol", async () => {
  using project = new TestProject();
  const files = Object.keys(CURRENT.program).filter((path) => CURRENT.program[path]!.includes("NotebookEdit"));
  assert.equal(files.length, 1);
  Deno.removeSync(`${project.root}/${files[0]}`);
  const answer = await project.event("PreToolUse", { tool_name: "Bash", tool_input: { command: "echo 1 > a.md" } });
  assert.equal(answer.hookSpecificOutput.permissionDecision, "deny");
  await project.json(["status"], { session: "codex" });
});

Deno.test("the bundle comes with the licence of its libraries, and of no others", () => {
  const notices = CURRENT.program[`${BUNDLE}/LICENSES.txt`]!;
  assert.match(notices, /^pathe [\d.]+ \(MIT\)\n\n[^]*?Permission is hereby granted/m);
  assert.match(notices, /^@secretlint\/secretlint-rule-preset-recommend /m);
  assert.doesNotMatch(notices, /^(?:fast-check|smol-toml) /m);
});

Deno.test("the minifier keeps every `using`, without which a lock or a file would stay open", () => {
  const count = (folder: string) =>
    readdirSync(`${CHECKOUT}/${folder}`, { recursive: true, encoding: "utf8" }).filter((path) => /\.[jt]s$/.test(path))
      .flatMap((path) => Deno.readTextFileSync(`${CHECKOUT}/${folder}/${path}`).match(/\busing [\w$]+ ?=/g) ?? [])
      .length;
  const advice = "it inlines one whose value is read only once, in the next statement: close that one by hand";
  assert.equal(count(`editions/03-verified/${BUNDLE}`), count("hooks"), advice);
});

Deno.test("Assisted ships none of Verified, and says how to get it when its marker is changed by hand", async () => {
  using project = new TestProject();
  using verified = new TestProject({ edition: "03-verified" });
  const ships = (each) => Object.values(each.snapshot()).some((text) => text.includes("REPEATED_FINDINGS"));
  assert.deepEqual([ships(project), ships(verified)], [false, true]);
  project.write("PROJECT.md", project.read("PROJECT.md").replace("Assisted", "Verified"));
  assert.match((await project.tfw(["status"])).stderr, /update .* --edition verified/);
  assert.match((await project.event("SessionStart")).hookSpecificOutput.additionalContext, /--edition verified/);
});
