// What a shim gives the handler: a Deno, its input, and no more permissions than it needs.
import assert from "node:assert/strict";
import { END_OF_SHIM, PS_SHIM, PS_SHORTCUT } from "../../../hooks/project/layout.ts";
import { run, WINDOWS } from "../../../tools/lab/project.ts";
import { fireEvent, runCommand } from "../../support/fixtures/calls.ts";
import { type Form, hookCommand, isRunnable, POWERSHELL } from "../../support/fixtures/forms.ts";
import { Stage } from "../../support/fixtures/stage.ts";

const LIVE = { event: "SessionStart" as const, expect: { context: { has: ["Активная задача: нет"] } } };
const WRITE = { shell: "echo 1 > a.md", expect: { deny: { has: ["задач"] } } };

/** Stands in for the handler, and reports what Deno lets it do. */
const PROBE = `
  const state = (name, scope) => Deno.permissions.querySync({ name, ...scope }).state;
  const write = (path) => { try { Deno.writeTextFileSync(path, "x"); return "written"; } catch (e) { return e.name; } };
  const root = Deno.env.get("TFW_ROOT");
  console.log(JSON.stringify({
    granted: ["net", "run", "ffi", "sys", "write"].filter((name) => state(name) === "granted"),
    root: write(root + "/probe"),
    beside: write(root + "/../probe"),
    home: write(Deno.env.get("HOME") + "/probe"),
  }));`;

const newStage = (root = "project") => new Stage({ root, edition: "assisted" });
const hookOf = (stage: Stage, event: string) => JSON.parse(stage.read(".codex/hooks.json")).hooks[event][0].hooks[0];

function test(name: string, body: (form: Form) => Promise<void>, { posix = false } = {}) {
  for (const form of ["sh", "cmd"] as const) {
    Deno.test(`${name} [${form}]`, { ignore: !isRunnable(form) || (posix && WINDOWS) }, () => body(form));
  }
}

test("an event may write in the root only, and has no network, subprocess or FFI permission", async (form) => {
  using stage = newStage("Отчёты [2026], o'k $x");
  stage.put({ ".codex/hooks/tfw/main.js": PROBE, "данные/": "" });
  const inSubfolder = ["SessionStart", "PreCompact", "Stop", "PreToolUse"].map((event) => [event, "данные"]);
  for (const [event, cwd] of [...inSubfolder, ["PreToolUse", "."]]) {
    const { stdout } = await stage.spawn(hookCommand(form, hookOf(stage, event!)), { cwd }, "{}");
    assert.deepEqual(JSON.parse(stdout), { granted: [], root: "written", beside: "NotCapable", home: "NotCapable" });
  }
});

test("whoami may write neither in the project nor elsewhere in the home folder", async (form) => {
  using stage = newStage();
  stage.put({ ".codex/hooks/tfw/main.js": PROBE });
  const json = { granted: [], root: "NotCapable", beside: "NotCapable", home: "NotCapable" };
  await runCommand(stage, form, { tfw: ["whoami"], expect: { json } });
});

test("an event answers although its input stays open", async (form) => {
  using stage = newStage();
  const [program, ...args] = hookCommand(form, hookOf(stage, "SessionStart"));
  const options = { args, cwd: stage.root, env: stage.env(), stdin: "piped", stdout: "piped" } as const;
  const child = new Deno.Command(program!, { ...options, signal: AbortSignal.timeout(30_000) }).spawn();
  const input = child.stdin.getWriter();
  await input.write(new TextEncoder().encode("{}"));
  const { code, stdout } = await child.output();
  await input.close();
  assert.equal(code, 0);
  assert.match(
    JSON.parse(new TextDecoder().decode(stdout)).hookSpecificOutput.additionalContext,
    /Активная задача: нет/,
  );
});

test("a shim that lost its run bit still runs", async (form) => {
  using stage = newStage();
  for (const kind of ["sh", "ps1"]) Deno.chmodSync(`${stage.root}/.codex/hooks/tfw-hook.${kind}`, 0o444);
  await fireEvent(stage, form, LIVE);
}, { posix: true });

test("Deno is found under a folder with a space, and in its usual place when PATH lacks it", async (form) => {
  using stage = newStage();
  const tools = `${stage.sandbox}/bin`;
  for (const tool of ["/bin/sh", "/bin/bash", "/usr/bin/grep", "/usr/bin/dirname", "/usr/bin/readlink"]) {
    Deno.symlinkSync(tool, `${tools}/${tool.split("/").at(-1)}`);
  }
  const pathWith = async (folder: string, PATH: string) => {
    const witness = `${folder}/started`;
    stage.put({ [`${folder}/deno`]: `#!/bin/sh\necho started >> "${witness}"\nexec "${Deno.execPath()}" "$@"\n` });
    Deno.chmodSync(`${folder}/deno`, 0o755);
    for (const call of [LIVE, WRITE]) {
      await fireEvent(stage, form, { ...call, env: { TFW_DENO: null, PATH } });
      assert.equal(Deno.readTextFileSync(witness), "started\n");
      Deno.removeSync(witness);
    }
  };
  await pathWith(`${stage.sandbox}/Program Files`, `${tools}:${stage.sandbox}/Program Files`);
  await pathWith(`${stage.home}/.deno/bin`, tools);
}, { posix: true });

Deno.test("text piped inside PowerShell reaches a command whole", { ignore: !isRunnable("powershell") }, async () => {
  using stage = newStage();
  const command = stage.fill("'Привет', 'Пароль: {{secret.password}}' | & .codex/hooks/tfw-hook.ps1 risk --json");
  const { stdout } = await run(POWERSHELL!, ["-NoProfile", "-ExecutionPolicy", "Bypass", "-Command", command], {
    cwd: stage.root,
    env: stage.env(),
  });
  assert.deepEqual(JSON.parse(stdout).secrets, [{ kind: "password", line: 2 }]);
});

Deno.test("a tool call takes the shortcut, or the shim when that is cut or missing", {
  ignore: !isRunnable("powershell"),
}, async () => {
  using stage = newStage("Отчёты [2026], o'k $x {0}");
  const [shim, shortcut] = [stage.read(PS_SHIM), stage.read(PS_SHORTCUT)];
  stage.put({ [PS_SHIM]: `# ${END_OF_SHIM}\n` });
  await fireEvent(stage, "powershell", WRITE);
  // With no shim the agent could not create the task, so it is not asked to.
  stage.put({ [PS_SHIM]: shim.slice(0, 100) });
  await fireEvent(stage, "powershell", { ...WRITE, expect: {} });

  // Were this much to run, Deno would take the call's text for a program.
  stage.put({ [PS_SHIM]: shim, [PS_SHORTCUT]: shortcut.slice(0, shortcut.indexOf(" run '")) });
  await fireEvent(stage, "powershell", WRITE);
  Deno.removeSync(stage.locate(PS_SHORTCUT));
  await fireEvent(stage, "powershell", WRITE);
});

Deno.test("what a profile left in PowerShell does not turn the guard off", {
  ignore: !isRunnable("powershell"),
}, async () => {
  using stage = newStage();
  const entries = stage.read(".codex/hooks.json");
  for (const left of ["Set-StrictMode -Version 2; ", "$LASTEXITCODE = 0; "]) {
    stage.put({ ".codex/hooks.json": entries.replaceAll('"commandWindows": "', (start) => start + left) });
    await fireEvent(stage, "powershell", { ...WRITE, shell: "echo 1 > ../a.md", cwd: "people" });
  }
});
