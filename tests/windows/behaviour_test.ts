// What only Windows does differently: permissions on a share, letter case, and checks in PowerShell.
import assert from "node:assert/strict";
import { toNamespacedPath } from "node:path";
import { TestProject } from "../../tools/lab/project.ts";
import { hookCommand } from "../support/fixtures/forms.ts";
import { runScenario } from "../support/fixtures/run_scenario.ts";
import { parseScenarios } from "../support/fixtures/schema.ts";
import { Stage } from "../support/fixtures/stage.ts";
import { PLACES, ROOT_NAME, SHARE } from "./places.ts";

const WRITE_PERMISSION = 'console.log(Deno.permissions.querySync({ name: "write" }).state)';
/** The second tries the shortcut first. */
const EVENTS_AND_FOLDERS = [["Stop", "people"], ["PreToolUse", "."]] as const;

const hookOf = (stage: Stage, event: string) => JSON.parse(stage.read(".codex/hooks.json")).hooks[event][0].hooks[0];
const play = (scenario: object) => runScenario(parseScenarios([{ name: "-", ...scenario }])[0]!, "powershell");

Deno.test("wildcards in the guard ignore case", () =>
  play({
    people: ["anna", "bob"],
    tasks: { mine: { session: "main" }, theirs: { owner: "bob" } },
    steps: [
      { shell: String.raw`Remove-Item -Recurse WORK\doing\*BOB*`, expect: { deny: "bob" } },
      { shell: "Remove-Item project.*", expect: { deny: "маркер" } },
    ],
  }));

Deno.test("a copy from a share into a local project's task is allowed", async () => {
  using share = SHARE.make();
  Deno.writeTextFileSync(`${share.path}/цены.csv`, "поставщик;цена\n");
  await play({
    tasks: { mine: { session: "main" } },
    steps: [share.path, Deno.realPathSync(share.path)].map((from) => (
      { shell: `Copy-Item '${from}\\цены.csv' {{mine.path}}`, expect: "allow" }
    )),
  });
});

for (const form of ["powershell", "cmd"] as const) {
  Deno.test(`a hook runs in a PowerShell whose policy stays Restricted [${form}]`, async () => {
    using stage = new Stage({ root: ROOT_NAME, edition: "assisted", lang: "ru" });
    stage.put({ ".codex/hooks/tfw/main.js": "console.log(await new Response(Deno.stdin.readable).text() === 'Ёж')" });
    for (const [event, cwd] of EVENTS_AND_FOLDERS) {
      const hook = hookOf(stage, event);
      assert.match(hook.commandWindows, /'Bypass'/);
      hook.commandWindows = hook.commandWindows.replace("'Bypass'", "'Restricted'");
      const { code, stdout } = await stage.spawn(hookCommand(form, hook), { cwd }, "Ёж");
      assert.deepEqual([code, stdout.trim()], [0, "true"]);
    }
  });
}

Deno.test("a local folder in its long form is not taken for a share", async () => {
  using stage = new Stage({ root: ROOT_NAME, edition: "assisted", lang: "ru" });
  stage.put({ ".codex/hooks/tfw/main.js": WRITE_PERMISSION });
  const shim = toNamespacedPath(`${stage.root}/.codex/hooks/tfw-hook.ps1`);
  const command = ["powershell.exe", "-NoProfile", "-ExecutionPolicy", "Bypass", "-File", shim, "Stop"];
  const { stdout, stderr } = await stage.spawn(command, {}, "");
  assert.equal(stdout.trim(), "prompt", stdout + stderr);
});

for (const place of PLACES) {
  Deno.test(`an event has ${place.isShare ? "every" : "no wider"} permission ${place.name}`, async () => {
    using parent = place.make();
    using stage = new Stage({ root: ROOT_NAME, edition: "assisted", lang: "ru" }, parent.path);
    stage.put({ ".codex/hooks/tfw/main.js": WRITE_PERMISSION });
    for (const [event, cwd] of EVENTS_AND_FOLDERS) {
      // With no TFW_DENO, the shim has to find Deno itself.
      const caller = { cwd, env: { TFW_DENO: null } };
      const { stdout } = await stage.spawn(hookCommand("powershell", hookOf(stage, event)), caller, "");
      assert.equal(stdout.trim(), place.isShare ? "granted" : "prompt");
    }
  });

  Deno.test(`verify fails while Select-String finds nothing ${place.name}`, async () => {
    using parent = place.make();
    using project = new TestProject({ edition: "03-verified", name: ROOT_NAME, parent: parent.path });
    project.addPerson("anna");
    const inProcess = { inProcess: true };
    const { id } = await project.newTask("Сводка", inProcess, "--check", "Select-String Итого итог.md");
    await project.json(["card", "kit", id, "--role", "аналитик"], inProcess);
    await project.json(["card", "run", id], inProcess);
    for (const [text, expected] of [["Черновик", 1], ["Итого: 5", 0]] as const) {
      project.write("итог.md", text);
      const { code, stdout, stderr } = await project.tfw(["verify", id, "--result", "итог.md"]);
      assert.equal(code, expected, stdout + stderr);
    }
  });
}
