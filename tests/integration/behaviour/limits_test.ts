import assert from "node:assert/strict";
import { withTimeLimit } from "../../../hooks/lib/disk/time_limit.ts";
import { findSecrets, SLICE_LENGTH } from "../../../hooks/lib/secrets/find_secrets.ts";
import { GeneratedProject } from "../../../tools/bench/generate.ts";
import { event, launch, patchCall, shellCall } from "../../../tools/bench/launch.ts";
import { uuidAt, WINDOWS } from "../../../tools/lab/project.ts";
import { PASSWORD } from "../../unit/secrets_corpus.ts";

const SMALL = { tasks: 25, files: 100 };
const MB = 1024 * 1024;
const SECRET = `Пароль: ${PASSWORD}`;

const prose = (length: number) => "".padEnd(length, "The supplier has confirmed the date and the price.\n");

async function ruling(project: GeneratedProject, call: Record<string, unknown>): Promise<string> {
  const answer = await project.event("PreToolUse", call, { session: project.anna.session });
  return answer.hookSpecificOutput?.permissionDecisionReason ?? "allowed";
}

/** Starts a turn with a script, and gives the function that ends the turn. */
async function startScript(project: GeneratedProject) {
  const [turn, caller] = [{ turn_id: uuidAt() }, { session: project.anna.session }];
  await project.event("PreToolUse", { ...shellCall("python3 build.py"), ...turn }, caller);
  return () => project.event("Stop", turn, caller);
}

Deno.test("a call past a limit is refused with the limit, and one below it runs", async () => {
  using project = new GeneratedProject(SMALL);
  const removing = (count: number) => shellCall(`rm ${Array.from({ length: count }, (_, i) => `${i}.tmp`).join(" ")}`);
  assert.match(await ruling(project, patchCall("big.md", prose(9 * MB))), /больше 8 МБ|такой большой вызов/);
  assert.equal(await ruling(project, patchCall("big.md", prose(MB))), "allowed");
  assert.match(await ruling(project, shellCall("ls;".repeat(MB))), /длиннее 256 КБ/);
  assert.equal(await ruling(project, shellCall("ls;".repeat(80_000))), "allowed");
  assert.match(await ruling(project, removing(2001)), /больше 2000 файлов/);
  assert.equal(await ruling(project, removing(2000)), "allowed");
});

Deno.test("a large call that has not arrived whole in time is refused", { ignore: WINDOWS }, async () => {
  using project = new GeneratedProject(SMALL);
  const { command, stdin } = event(project, "PreToolUse", patchCall("big.md", prose(MB)));
  const slowly = ["sh", "-c", '{ cat; sleep 4; } | "$@"', "sh", ...command];
  const { stdout } = await launch(project, { command: slowly, stdin: stdin!.slice(0, -10) });
  assert.match(JSON.parse(stdout).hookSpecificOutput.permissionDecisionReason, /такой большой вызов/);
});

Deno.test("text too large to scan gets into shared memory by no patch, copy or move", async () => {
  using project = new GeneratedProject(SMALL);
  const { task } = project.anna;
  project.write("big.csv", prose(5 * MB));
  Deno.writeTextFileSync(`${project.home}/big.csv`, prose(5 * MB));
  assert.match(await ruling(project, patchCall(`${task}/big.md`, prose(5 * MB))), /слишком велик|такой большой вызов/);
  for (const command of ["cp big.csv", "mv big.csv", "cat big.csv >", "cp ~/big.csv", "mv ~/big.csv"]) {
    assert.match(await ruling(project, shellCall(`${command} ${task}/a.csv`)), /не проверен.*больше 4 МБ/, command);
  }
  assert.equal(await ruling(project, shellCall("cp big.csv materials/")), "allowed");
  project.write(".tfwignore", "*.csv\n");
  assert.equal(await ruling(project, shellCall(`cp big.csv ${task}/`)), "allowed");
});

Deno.test("a file too large to scan is named by Stop and fails `tfw check`", async () => {
  using project = new GeneratedProject(SMALL);
  const stop = await startScript(project);
  project.write(`${project.anna.task}/big.md`, prose(5 * MB));
  const answer = await stop();
  assert.equal(answer.decision, undefined);
  assert.match(answer.systemMessage, /big\.md \(текст больше 4 МБ\)/);
  assert.equal((await project.tfw(["check"])).code, 1);
});

Deno.test("folders that nest too deep are named, and the rest is checked", { ignore: WINDOWS }, async () => {
  using project = new GeneratedProject(SMALL);
  const { task } = project.anna;
  const stop = await startScript(project);
  project.write(`${task}/${"a/".repeat(70)}deep.md`, "Итог");
  project.write(`${task}/${"a/".repeat(60)}notes.md`, SECRET);
  const answer = await stop();
  assert.match(answer.reason, /notes\.md найден секрет/);
  assert.match((await project.tfw(["check"])).stdout, /больше 64 вложенных папок/);
});

Deno.test("a trace with a line of a megabyte is read like any other", async () => {
  using project = new GeneratedProject(SMALL);
  const { session, task } = project.anna;
  const trace = project.read(`${task}/TRACE.md`);
  for (const piece of [" ", "*", "`", "[", "- "]) {
    project.write(`${task}/TRACE.md`, trace.replace("аналитик", `a${"".padEnd(MB, piece)}a`));
    const { hookSpecificOutput } = await project.event("SessionStart", {}, { session });
    assert.ok(hookSpecificOutput.additionalContext.includes(`Активная задача: ${task}`), piece);
  }
});

Deno.test("Stop scans all that the turn's script wrote, and `tfw check` what a sync brought before it", async () => {
  using project = new GeneratedProject({ ...SMALL, ageMs: 60_000 });
  const { task } = project.anna;
  project.write(`${task}/synced.md`, SECRET);
  const stop = await startScript(project);
  project.write(`${task}/first.md`, SECRET);
  for (let i = 0; i < 100; i++) project.write(`${task}/later-${i}.md`, "Итог");
  const { reason } = await stop();
  assert.match(reason, /first\.md найден секрет/);
  assert.doesNotMatch(reason, /synced/);
  assert.match((await project.tfw(["check"])).stdout, /synced\.md найден секрет/);
});

Deno.test("a secret is found once, wherever a long text is cut into slices", async () => {
  for (const cut of [SLICE_LENGTH, SLICE_LENGTH + 1024, SLICE_LENGTH + 80 * 1024]) {
    for (const shift of [-30, -12, -9, -8, -4, 0, 1]) {
      const text = `${prose(cut + shift - 1)}\n${SECRET}\n${prose(SLICE_LENGTH)}`;
      assert.deepEqual((await findSecrets(text)).map(({ start, end }) => text.slice(start, end)), [PASSWORD]);
    }
  }
});

Deno.test("after the deadline a long text counts as unscanned, and a short one is still scanned", async () => {
  const kinds = (text: string) =>
    withTimeLimit({ deadline: 0 }, async () => (await findSecrets(text)).map(({ kind }) => kind));
  assert.deepEqual(await kinds(prose(MB)), ["unscanned"]);
  assert.deepEqual(await kinds(SECRET), ["password"]);
});

Deno.test("a record of over 100,000 lines is named as unread, and no command makes one", async () => {
  using project = new GeneratedProject(SMALL);
  const { session, task } = project.anna;
  const trace = project.read(`${task}/TRACE.md`);
  const full = trace + "a\n".repeat(100_001 - trace.split("\n").length);
  project.write(`${task}/TRACE.md`, full);
  const { stderr } = await project.tfw(["task", "log", task.split("/").at(-1)!, "Итог"], { session });
  assert.match(stderr, /Ничего не записано.*100 000 строк/);
  assert.equal(project.read(`${task}/TRACE.md`), full);
  project.write(`${task}/TRACE.md`, `${full}a\n`);
  assert.match(
    (await project.event("Stop", {}, { session })).systemMessage,
    /TRACE\.md \(в тексте больше 100 000 строк/,
  );
});
