// What a reviewer is told, and who may be one.
import assert from "node:assert/strict";
import { run } from "../../../tools/lab/project.ts";
import { SECRETS } from "../../support/fixtures/secrets.ts";
import { CLOSE, INTENT, PASS, posixTest, RUN } from "./desk.ts";
import { broken, changesIn, CHECK, codeOf, mended, reporting, scripted, start } from "./sum_card.ts";

posixTest("a card that has lost its list of files goes on, and the reviewer is told", async () => {
  using desk = broken();
  const id = await mended(desk);
  await desk.do("verify", id);
  desk.remove(".tfw-history");
  assert.equal((await desk.do("card", "hand-in", id)).warnings.hasNoStart, true);
  assert.deepEqual(await changesIn(desk, id), ["modified sum.txt"]);
  assert.equal((await desk.finish(id)).outcome, "achieved");
});

posixTest("the brief warns of all that weakens the evidence, and a pass must answer a dropped check", async () => {
  using desk = broken();
  desk.write("tests/old.test.js", "test()\n");
  desk.write("package.json", "{}\n");
  const id = await mended(
    desk,
    ...CHECK,
    "--check",
    "false",
    "--check",
    "echo '# tests 0'",
    "--scope",
    "*.txt",
    "tests/**",
  );
  desk.remove("tests/old.test.js");
  desk.write("tests/new.test.js", "test()\n");
  desk.write("package.json", '{"scripts": {}}\n');
  assert.equal(await codeOf(desk, "card", "hand-in", id), "not-verified");
  desk.edit(`work/doing/${id}/TRACE.md`, /.*`false`\n/, "");
  await desk.do("card", "hand-in", id);
  assert.deepEqual((await desk.do("card", "brief", id)).warnings, {
    outsideScope: ["package.json"],
    changedTests: ["tests/old.test.js"],
    changedRunners: ["package.json"],
    droppedChecks: [{ id: 1, command: "false", wasFailing: true }],
    droppedCriteria: [],
    passedBefore: ["echo '# tests 0'"],
    ranNoTest: ["echo '# tests 0'"],
    changedNothing: false,
    hasNoStart: false,
  });

  const answer = (accepted: boolean) => ({ ...PASS, dropped: [{ id: 1, accepted, reason: "проверка была лишней" }] });
  await desk.refuses("dropped-check", ["review", id, "--file", "-"], reporting(PASS));
  assert.equal((await desk.review(id, answer(false))).stage, "todo");
  assert.equal((await desk.do("card", "next", id)).state.kind, "returned");
  await desk.retry(id);
  assert.equal((await desk.review(id, answer(true))).stage, "done");
});

posixTest("a card that changed nothing is handed in only with a named result, and is flagged", async () => {
  using desk = broken();
  const id = await start(desk, "--check", "true");
  await desk.refuses("not-ready", ["card", "hand-in", id]);
  const { warnings } = await desk.do("card", "hand-in", id, "--result", "sum.txt");
  assert.deepEqual([warnings.changedNothing, warnings.passedBefore], [true, ["true"]]);
});

posixTest("the brief is bounded, takes earlier text from Git in a large project, and shows no secret", async () => {
  using desk = broken();
  for (let i = 0; i < 210; i++) desk.write(`docs/${i}.md`, "строка\n");
  const git = (...args: string[]) =>
    run("git", ["-c", "user.name=A", "-c", "user.email=a@example.com", ...args], { cwd: desk.root });
  for (const args of [["init"], ["add", "-A"], ["commit", "-m", "start"]]) assert.equal((await git(...args)).code, 0);
  const id = await mended(desk);
  desk.write("a.env", `TOKEN=${SECRETS.github}\n`);
  for (let i = 0; i < 100; i++) desk.write(`z/${i}.md`, "длинная строка\n".repeat(500));
  await desk.do("card", "hand-in", id);
  const { stdout } = await desk.tfw(["card", "brief", id], { inProcess: false });
  assert.match(stdout, /Изменено файлов: 102[^]*-is 5\n\+is 4/);
  assert(stdout.length < 20_000 && !stdout.includes(SECRETS.github));
});

posixTest("a subagent that wrote any of the changes can neither accept the card nor judge its goal", async () => {
  using desk = broken();
  const goal = await desk.json(["goal", "open", "Счёт", "--image", "всё сходится"], { session: "opener" });
  const id = await start(desk, "--for", goal.id);
  await scripted(desk, "subagent", "sum.txt", "is 4\n");
  await desk.do("card", "hand-in", id);
  assert.equal((await desk.answer(["review", id, "--file", "-"], reporting(PASS))).error.code, "not-independent");

  const as = (thread: string) => ({ session: "main", env: { CODEX_THREAD_ID: thread } });
  await scripted(desk, "meddler", "lib.txt", "whole, and better\n");
  assert.equal(
    (await desk.answer(["review", id, "--file", "-"], reporting(PASS, as("meddler")))).error.code,
    "not-independent",
  );
  await desk.review(id, PASS, as("fresh"));
  await desk.do("card", "close", id, ...CLOSE);

  const judge = ["goal", "judge", goal.id, "--verdict", "reached", "--reason", "сходится"];
  for (const caller of [RUN, INTENT, as("meddler")]) await desk.refuses("not-independent", judge, caller);
  assert.equal((await desk.json(judge, as("fresh"))).reached, true);
});

posixTest("whoever may have written an ignored result cannot accept it, though it was named only later", async () => {
  using desk = broken();
  desk.write(".gitignore", "out/\n");
  desk.write("out/draft.md", "");
  const id = await mended(desk);
  const call = async (agent_id: string, command: string, session = "main") => {
    const fields = { agent_id, tool_name: "Bash", tool_input: { command } };
    assert.deepEqual(await desk.event("PreToolUse", fields, { session }), {});
  };
  await call("redirect", "echo итог > out/report.md");
  await call("glob", "sed -i s/a/b/ out/*.md");
  await call("script", "python3 build.py");
  await call("other-chat", "python3 build.py ./out/report.md", "another");
  await call("bystander", "echo заметка > out/notes.md");
  await call("idle-chat", "python3 build.py", "another");
  desk.write("out/report.md", "итог\n");
  await desk.stop();
  await desk.do("card", "hand-in", id, "--result", "out/report.md");
  assert.doesNotMatch(desk.read(desk.find(/bystander/)), /notes/);
  assert.deepEqual(Object.keys(desk.snapshot()).filter((path) => /idle-chat/.test(path)), []);

  const as = (thread: string) => ({ session: "main", env: { CODEX_THREAD_ID: thread } });
  for (const thread of ["redirect", "glob", "script", "other-chat"]) {
    const { error } = await desk.answer(["review", id, "--file", "-"], reporting(PASS, as(thread)));
    assert.equal(error?.code, "not-independent", thread);
  }
  await call("bystander", "python3 check.py out/report.md");
  await desk.review(id, PASS, as("bystander"));
  assert.deepEqual(await desk.mismatches(), []);
});
