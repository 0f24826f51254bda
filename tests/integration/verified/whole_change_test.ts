// Evidence is about everything that a card changed, and closing notices what has changed since.
import assert from "node:assert/strict";
import { SECRETS } from "../../support/fixtures/secrets.ts";
import { CLOSE, fail, finding, PASS, posixTest, RUN } from "./desk.ts";
import { broken, changesIn, CHECK, codeOf, mended, reporting, start } from "./sum_card.ts";

posixTest("a file that the card changed but did not name makes its evidence stale", async () => {
  using desk = broken();
  const id = await mended(desk);
  await desk.do("verify", id, "--result", "tests");
  desk.write("lib.txt", "cut\n");
  assert.match((await desk.do("card", "next", id)).next.need, /устарела.*lib\.txt/);
  assert.equal(await codeOf(desk, "card", "hand-in", id), "not-verified");

  desk.write("lib.txt", "whole\n");
  await desk.do("card", "hand-in", id);
  assert.deepEqual(await changesIn(desk, id), ["modified sum.txt"]);
  desk.write("sum.txt", "is 44\n");
  await desk.refuses("stale", ["review", id, "--file", "-"], reporting(PASS));
  assert.deepEqual((await desk.do("card", "next", id)).state.files, ["sum.txt"]);
});

posixTest("close runs the checks again only if something else has changed, and closes only if they pass", async () => {
  for (const spoil of [undefined, (desk) => desk.write("lib.txt", "cut\n"), (desk) => desk.remove("lib.txt")]) {
    using desk = broken();
    const id = await mended(desk, ...CHECK, "--check", "echo >> ../runs");
    await desk.do("card", "hand-in", id);
    await desk.review(id);
    assert.deepEqual((await desk.do("card", "next", id)).state, { kind: "accepted", by: "anna", holder: "Core" });
    if (spoil) {
      spoil(desk);
      assert.equal(await codeOf(desk, "card", "close", id, ...CLOSE), "not-proved");
      desk.write("lib.txt", "whole again\n");
    }
    assert.equal((await desk.do("card", "close", id, ...CLOSE)).outcome, "achieved");
    assert.equal(desk.read("../runs").length, spoil ? 4 : 2);
  }
});

posixTest("close runs the checks again where an ignored file or a package could have changed", async () => {
  for (const path of ["local/settings.txt", "node_modules/lib/index.js"]) {
    using desk = broken();
    desk.write(".gitignore", "local/\n");
    desk.write(path, "whole\n");
    const id = await mended(desk, "--check", `grep -q whole ${path}`);
    await desk.do("card", "hand-in", id);
    await desk.review(id);
    desk.remove(path.startsWith("local") ? path : "node_modules");
    assert.equal(await codeOf(desk, "card", "close", id, ...CLOSE), "not-proved");
    desk.write(path, "whole\n");
    assert.equal((await desk.do("card", "close", id, ...CLOSE)).outcome, "achieved");
  }
});

posixTest("close notices a link that is gone, and a script that can no longer be run", async () => {
  for (const isLink of [true, false]) {
    using desk = broken();
    Deno.chmodSync(`${desk.root}/tests/sum.sh`, 0o755);
    if (isLink) Deno.symlinkSync("lib.txt", `${desk.root}/link.txt`);
    const id = await mended(desk, "--check", isLink ? "test -s link.txt" : "tests/sum.sh");
    await desk.do("card", "hand-in", id);
    await desk.review(id);
    if (isLink) desk.remove("link.txt");
    else Deno.chmodSync(`${desk.root}/tests/sum.sh`, 0o644);
    assert.equal(await codeOf(desk, "card", "close", id, ...CLOSE), "not-proved");
  }
});

posixTest("close notices an edit that keeps the size and the time of a file that is not read", async () => {
  using desk = broken();
  const lib = `${desk.root}/lib.txt`;
  Deno.utimeSync(lib, 1e9, 1e9);
  const id = await mended(desk, "--scope", "sum.txt");
  await desk.do("card", "hand-in", id);
  await desk.review(id);
  // The time of a change of attributes is known only to the second.
  await new Promise((resolve) =>
    setTimeout(resolve, Math.max(0, Deno.statSync(lib).ctime.getTime() + 1020 - Date.now()))
  );
  desk.write("lib.txt", "wrong\n");
  Deno.utimeSync(lib, 1e9, 1e9);
  assert.equal(await codeOf(desk, "card", "close", id, ...CLOSE), "not-proved");
});

posixTest("close runs the checks again after an edit made while they ran, but not after their own output", async () => {
  const closeWhile = async (meddling: string) => {
    using desk = broken();
    ["1", "2", "3"].forEach((name) => desk.write(`${name}.txt`, ""));
    // The script outside the project stands for a person who edits just after the test has passed.
    const check = "sh tests/sum.sh && sleep 0.02 && date > run.log && echo >> ../runs && sh ../meddle.sh";
    Deno.writeTextFileSync(`${desk.sandbox}/meddle.sh`, "");
    const id = await mended(desk, "--check", check);
    await desk.do("card", "hand-in", id);
    await desk.review(id);
    Deno.writeTextFileSync(`${desk.sandbox}/meddle.sh`, meddling);
    Deno.writeTextFileSync(`${desk.sandbox}/runs`, "");
    const code = await codeOf(desk, "card", "close", id, ...CLOSE);
    return [code, Deno.readTextFileSync(`${desk.sandbox}/runs`).length];
  };
  assert.deepEqual(await closeWhile(""), [undefined, 1]);
  assert.deepEqual(await closeWhile("echo cut > lib.txt"), ["not-proved", 1]);
  assert.deepEqual(await closeWhile("rm lib.txt"), ["not-proved", 1]);
  assert.deepEqual(await closeWhile("touch new-$$.log"), [undefined, 2]);
  assert.deepEqual(await closeWhile("echo edit > $(($(wc -l < ../runs))).txt"), ["keeps-changing", 3]);
});

posixTest("a card keeps no secret from its start, and forgets a file's text when asked", async () => {
  using desk = broken();
  desk.write("access.txt", `TOKEN=${SECRETS.github}\n`);
  const id = await mended(desk);
  const baseline = () => JSON.parse(Buffer.from(desk.read(desk.find(/^\.tfw-history.*summa/)), "base64").toString());
  const kept = (path: string) => baseline().texts.some(([file]) => file === path);
  assert.deepEqual(["access.txt", "sum.txt", "lib.txt"].map(kept), [false, true, true]);
  assert.equal(baseline().hashes[baseline().paths.indexOf("access.txt")], undefined);
  assert.ok(baseline().hashes[baseline().paths.indexOf("lib.txt")]);
  desk.inProcess = false;
  assert.equal((await desk.do("history", "--forget", "sum.txt")).forgotten, 1);
  assert.deepEqual(["sum.txt", "lib.txt"].map(kept), [false, true]);
  await desk.do("card", "hand-in", id);
  assert.deepEqual(await changesIn(desk, id), ["modified sum.txt"]);
});

posixTest("a deletion is a result, named or not, and its return makes the review stale", async () => {
  for (const named of [[], ["--result", "old"]]) {
    using desk = broken();
    desk.write("old/draft.md", "черновик\n");
    const id = await start(desk, "--check", "test ! -e old");
    desk.remove("old");
    await desk.do("card", "hand-in", id, ...named);
    assert.match((await desk.do("card", "brief", id)).changes[0].diff, /-черновик/);
    assert.deepEqual([await desk.stop(), await desk.mismatches()], [{}, []]);
    await desk.review(id);
    desk.write("old/draft.md", "черновик\n");
    await desk.refuses("not-proved", ["card", "close", id, ...CLOSE]);
    desk.remove("old");
    assert.equal((await desk.do("card", "close", id, ...CLOSE)).outcome, "achieved");
    assert.deepEqual((await desk.do("reconcile")).findings, []);
  }
});

posixTest(
  "the checks in tfw.yaml hold for every card, even one with none of its own or one accepted earlier",
  async () => {
    using desk = broken();
    const earlier = await desk.inReview();
    await desk.review(earlier);
    desk.write("tfw.yaml", "checks:\n  required:\n    - sh tests/sum.sh\n");
    assert.equal(await codeOf(desk, "card", "close", earlier, ...CLOSE), "not-proved");

    const { id } = await desk.newTask("Сумма", RUN, "--start");
    desk.write("sum.txt", "is 3\n");
    assert.equal(await codeOf(desk, "card", "hand-in", id), "not-verified");
    desk.write("sum.txt", "is 4\n");
    await desk.do("card", "hand-in", id);
    assert.equal((await desk.finish(id)).outcome, "achieved");
    assert.equal((await desk.do("card", "close", earlier, ...CLOSE)).outcome, "achieved");
  },
);

posixTest("what the checks write is not the card's work, and what they only tidy is", async () => {
  using desk = broken();
  const id = await mended(desk, "--check", "sh tests/sum.sh && echo ran >> run.log && echo tidy > note.txt");
  desk.write("run.log", "by hand\n");
  desk.write("note.txt", "untidy\n");
  await desk.do("card", "hand-in", id);
  assert.deepEqual(await changesIn(desk, id), ["added note.txt", "modified sum.txt"]);
  await desk.review(id, fail(finding("итог")));
  await desk.retry(id, { edit: true });
  assert.deepEqual(await changesIn(desk, id), ["added note.txt", "modified sum.txt", "added table.md"]);
  assert.equal((await desk.finish(id)).outcome, "achieved");
});

posixTest(
  "another card's accepted work is not among a card's changes, unless the card touched the file first",
  async () => {
    using desk = broken();
    const id = await mended(desk);
    desk.write("shared.md", "от первой\n");
    const other = await desk.started("Другая");
    desk.write("shared.md", "от первой и от второй\n");
    await desk.finish(await desk.handIn(other));
    await desk.do("card", "hand-in", id);
    assert.deepEqual(await changesIn(desk, id), ["added shared.md", "modified sum.txt"]);
  },
);
