// Installing, updating, trusting and examining a project, with the Windows Codex.
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { resolve } from "node:path";
import { CHECKOUT } from "../../setup/checkout.ts";
import { Lab } from "../../tools/lab/lab.ts";
import { run } from "../../tools/lab/project.ts";
import { summaryIn, taskIn, tfwIn } from "../../tools/lab/reading.ts";
import { addFile, patch, shell } from "../../tools/lab/steps.ts";
import { LOCAL, PLACES, ROOT_NAME, SHARE } from "./places.ts";

const TASK = ["task", "new", "Сводка", "--goal", "таблица", "--criterion", "есть источники", "--step", "собрать цены"];
const FINISH = ["--met", "1", "--result", "таблица.md", "--knowledge", "не переносить: разовая сводка"];
const lowerDrive = (path: string) => path[0]!.toLowerCase() + path.slice(1);

async function json(lab: Lab, task: string, ...args: string[]) {
  // Otherwise the task would leave a hard link to this very Deno, which Windows cannot delete while it runs.
  cpSync(Deno.execPath(), `${lab.home}/.deno/bin/deno.exe`, { force: false });
  const { stdout, stderr } = await lab.task(task, ...args, "--json");
  assert.ok(stdout, stderr);
  return JSON.parse(stdout);
}

/** The checks that have a status. Whether a hook is slow depends on the machine. */
function having(wanted: string, { checks }: { checks: { check: string; status: string }[] }) {
  return checks.filter(({ check, status }) => status === wanted && (check !== "hook-run" || wanted !== "warning"))
    .map(({ check }) => check);
}

for (const place of PLACES) {
  Deno.test(`install, trust and doctor ${place.name}`, async () => {
    using parent = place.make();
    await using lab = new Lab({ edition: null, name: ROOT_NAME, parent: parent.path });
    const { trust } = await json(lab, "install", "--name", "Анна", "--trust");
    assert.deepEqual([trust.state, trust.windowsSandbox], ["granted", "notConfigured"]);
    assert.doesNotMatch(lab.config, /\[windows\]/);

    const before = lab.snapshot();
    const report = JSON.parse((await lab.tfw(["doctor", "--json"])).stdout);
    assert.deepEqual(having("problem", report), ["windows-sandbox"], JSON.stringify(report, null, 2));
    assert.equal(having("warning", report).includes("share"), place.isShare);
    assert.deepEqual(report.checks.filter(({ message, fix }) => `${message}${fix}`.includes("\\")), []);
    assert.deepEqual(lab.snapshot(), before);

    await using server = await lab.appServer();
    const cwds = [resolve(lab.root), lowerDrive(resolve(lab.root)), Deno.realPathSync(lab.root)];
    for (const cwd of cwds) {
      const { data: [{ hooks }] } = await server.call("hooks/list", { cwds: [cwd] });
      assert.deepEqual([...new Set(hooks.map(({ trustStatus }) => trustStatus))], ["trusted"], cwd);
    }
  });

  Deno.test(`a task from start to done in Codex ${place.name}`, async () => {
    using parent = place.make();
    // Wine cannot run a command inside Codex's sandbox.
    const config = 'sandbox_mode = "danger-full-access"';
    await using lab = await Lab.trusted({ name: ROOT_NAME, parent: parent.path, config });
    await using chat = await lab.open({ cwd: lowerDrive(lab.root) });
    let id = "";
    const { requests, last, hooks } = await chat.turn("Сравни поставщиков", [
      patch(addFile("рано.md", "нет задачи")),
      (request) => shell(tfwIn(request, ...TASK)),
      ({ lastOutput }) => patch(addFile(`work/doing/${id = taskIn(lastOutput)}/таблица.md`, "Альфа: 10")),
      (request) => shell(tfwIn(request, "task", "finish", id, ...FINISH)),
    ]);
    assert(summaryIn(requests[0]!));
    assert.deepEqual(hooks.map(({ status }) => status).filter((status) => status !== "completed"), ["blocked"]);
    assert.deepEqual([last.continuations, lab.snapshot()["рано.md"]], [[], undefined]);
    assert.equal(lab.snapshot()[`work/done/${id}/`], "", last.lastOutput);
    assert.equal(lab.read(`work/done/${id}/таблица.md`), "Альфа: 10\n");
  });
}

Deno.test("doctor asks with the user's own spelling, and names the spellings that lack trust", async () => {
  using parent = SHARE.make();
  await using lab = await Lab.trusted({ name: ROOT_NAME, parent: parent.path });
  const letter = lowerDrive(lab.root)[0];
  lab.config = lab.config.replaceAll(new RegExp(`(hooks\\.state\\.['"])${letter}:`, "g"), "$1elsewhere:");
  // With a changed program no hook is rehearsed, which this test does not need.
  lab.write(".codex/hooks/tfw-hook.sh", "");
  const examine = async (path: string) => {
    const args = ["run", "-A", "setup/main.ts", "doctor", path, "--json"];
    const env = { ...lab.env(), DENO_DIR: Deno.env.get("DENO_DIR") ?? "" };
    return JSON.parse((await run(Deno.execPath(), args, { cwd: CHECKOUT, env })).stdout);
  };
  const usual = await examine(lab.root);
  assert(!having("problem", usual).includes("hook-trust") && having("warning", usual).includes("spellings"));
  assert(having("problem", await examine(lowerDrive(lab.root))).includes("hook-trust"));
});

Deno.test("a released project keeps working after update, and --fast-hooks needs trust again", async () => {
  using parent = SHARE.make();
  await using lab = new Lab({ edition: null, name: ROOT_NAME, parent: parent.path });
  cpSync(`${CHECKOUT}/tests/integration/released/0.1.0/assisted`, lab.root, { recursive: true });
  const command = () => JSON.parse(lab.read(".codex/hooks.json")).hooks.SessionStart[0].hooks[0].commandWindows;
  const released = command();
  await json(lab, "update");
  assert.equal(command(), released);
  await lab.json(["trust", "--yes"]);
  const isLive = async () => {
    await using chat = await lab.open();
    return summaryIn((await chat.turn("Привет")).last) !== undefined;
  };
  assert(await isLive());

  assert.equal((await json(lab, "update", "--fast-hooks")).needsTrust, true);
  assert(!await isLive());
  await lab.json(["trust", "--yes"]);
  assert(await isLive());
});

Deno.test("the double-click file says how to get Deno, then trusts, asks a name and examines", async () => {
  using parent = LOCAL.make();
  await using lab = new Lab({ name: ROOT_NAME, parent: parent.path });
  lab.addPerson("anna", "Анна");
  const click = async (answers: string, env = {}) => {
    const options = { cwd: lab.root, env: lab.env({ env }), clearEnv: true };
    const { stdout, stderr } = await run("cmd.exe", ["/C", "Включить TFW.cmd"], options, answers);
    return stderr + stdout;
  };
  assert.match(await click("", { TFW_DENO: "C:\\no\\deno.exe" }), /winget install DenoLand\.Deno/);
  assert.match(await click("да\r\nда\r\nБорис\r\n"), /Как вас зовут[^]*Участник: boris[^]*TFW работает\./);
  assert.match(lab.config, /\[windows\]\s+sandbox = "unelevated"/);
  assert.match(lab.read("people/boris.md"), /Борис/);
});
