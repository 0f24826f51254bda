// The short way from a new card to a closed one, and what stops it.
import assert from "node:assert/strict";
import { CHECKOUT } from "../../../setup/checkout.ts";
import { RELEASED, ReleasedProject } from "../../../tools/released/project.ts";
import { CLOSE, fail, finding, INTENT, PASS, posixTest, RUN } from "./desk.ts";
import { broken, CHECK, reporting, start } from "./sum_card.ts";

posixTest("a small card takes four calls, and under 10 KB of skills and output with the reviewer's brief", async () => {
  using desk = broken();
  desk.inProcess = false;
  let read = ["run", "intent", "core"].map((role) => desk.read(`.agents/skills/card-${role}/SKILL.md`)).join("");
  const call = async (args: string[], options = RUN) => {
    const { code, stdout, stderr } = await desk.tfw(args, options);
    assert.equal(code, 0, stdout + stderr);
    read += stdout + stderr;
  };
  await call([
    "task",
    "new",
    "Сумма",
    "--goal",
    "сумма верна",
    "--criterion",
    "ошибка исправлена",
    ...CHECK,
    "--start",
  ]);
  desk.write("sum.txt", "2 + 2\nis 4\n");
  await call(["card", "hand-in", "summa"]);
  await call(["card", "brief", "summa"], INTENT);
  await call(["review", "summa", "--file", "-"], reporting(PASS));
  await call(["card", "close", "summa", ...CLOSE]);
  assert.match(read, /=== sum\.txt: изменён\n@@.*\n 2 \+ 2\n-is 5\n\+is 4\n[^]*цель достигнута/);
  const bytes = new TextEncoder().encode(read).length;
  assert(bytes < 10_000, `${bytes} bytes`);
  assert.deepEqual(await desk.stop(), {});
  assert.deepEqual(Object.keys(desk.snapshot()).filter((path) => /^\.tfw-history\/.*summa/.test(path)), []);
});

posixTest("the guard lets files be edited only while the card is running and not stale", async () => {
  using desk = broken();
  const denial = (path = "sum.txt") => desk.denial(`echo 4 >> ${path}`);
  assert.match(await denial(), /task new .* --start/);
  assert.equal(await denial("requirements/REQ-1.md"), undefined);
  desk.write("requirements/REQ-1.md", "Критерии:\n- сумма равна 4\n");
  assert.deepEqual(await desk.stop(), {});

  const id = await desk.card("Сводка", "--ref", "REQ-1");
  assert.match(await denial(), /backlog/);
  await desk.do("card", "kit", id);
  assert.match(await denial(`work/new/${id}/table.md`), /todo/);
  assert.equal(await desk.denial(`sh .codex/hooks/tfw-hook.sh card run ${id} && echo 4 >> sum.txt`), undefined);
  await desk.do("card", "run", id);
  assert.equal(await denial(), undefined);

  desk.write("requirements/REQ-1.md", "Критерии:\n- сумма равна 5\n");
  assert.match(await denial(), /устарела/);
  assert.equal(await denial("requirements/REQ-1.md"), undefined);
  await desk.do("card", "kit", id, "--reason", "новая сумма");
  await desk.do("card", "run", id);
  await desk.handIn(id);
  assert.match(await denial("lib.txt"), /приёмку/);
});

posixTest("a hint's placeholder is no kit and no check, in either language", async () => {
  using desk = broken();
  const id = await desk.inReview();
  const { next } = await desk.review(id, fail(finding("итог")));
  const pasted = /--data "(.*)"/.exec(next.command)[1];
  for (const value of [pasted, `«${pasted}».`, "What will help address the findings", "<данные>", "…"]) {
    await desk.refuses("placeholder", ["card", "kit", id, "--data", value]);
  }
  await desk.refuses("placeholder", ["card", "kit", id, "--check", "команда"]);
  desk.edit(`work/new/${id}/TRACE.md`, "Данные: как обычно", `Данные: ${pasted}`);
  await desk.refuses("same-kit", ["card", "run", id]);
});

posixTest("a card that cannot start is created, and says what it waits for", async () => {
  using desk = broken();
  const first = await desk.card();
  const args = ["task", "new", "Сумма", "--goal", "итог", ...CHECK, "--start"];
  await desk.refuses("usage", [...args, "--later"]);
  await desk.refuses("bad-scope", [...args, "--scope", "../other"]);
  const { code, stage, next } = await desk.answer([...args, "--needs", first]);
  assert.deepEqual([code, stage, next.command.endsWith(first)], [1, "todo", true]);
});

posixTest("a card that version 0.1.0 left running goes on, and closes only while its check passes", async () => {
  using project = new ReleasedProject();
  const { ages } = JSON.parse(Deno.readTextFileSync(`${RELEASED}/0.1.0/verified.json`));
  project.restore(`${RELEASED}/0.1.0/verified`, ages);
  await project.task(CHECKOUT, "update");
  const { id, warnings } = await project.json(["card", "hand-in", "otchyot", "--result", "report.md"], RUN);
  assert.equal(warnings.hasNoStart, true);
  await project.json(["review", id, "--file", "-"], reporting(PASS));
  const [report, close] = [project.read("report.md"), ["card", "close", id, ...CLOSE]];
  project.write("report.md", "");
  assert.equal((await project.tfw(close, RUN)).code, 1);
  project.write("report.md", report);
  assert.equal((await project.json(close, RUN)).outcome, "achieved");
});

posixTest("a real runner's empty run is told from one with a test", async () => {
  using desk = broken();
  const check = `'${Deno.execPath()}' test --no-config --permit-no-files`;
  desk.write("empty_test.js", "");
  for (const [test, flagged] of [["// none\n", [check]], ['Deno.test("sum", () => {});\n', []]]) {
    const id = await start(desk, "--check", check);
    desk.write("empty_test.js", test);
    assert.deepEqual((await desk.do("card", "hand-in", id)).warnings.ranNoTest, flagged);
  }
});
