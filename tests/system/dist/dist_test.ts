import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { strFromU8, unzipSync } from "fflate";
import { sha256 } from "../../../hooks/lib/hash.ts";
import { MANIFEST_FILE } from "../../../hooks/project/layout.ts";
import { VERSION } from "../../../hooks/project/manifest.ts";
import { CHECKOUT } from "../../../setup/checkout.ts";
import { prepareInstall } from "../../../setup/install/install.ts";
import { KEPT_BUNDLES } from "../../../setup/release/bundle.ts";
import { STARTERS } from "../../../setup/release/editions.ts";
import { loadRelease } from "../../../setup/release/release.ts";
import { starterFiles } from "../../../tools/build/starters.ts";
import { zipFiles } from "../../../tools/dist/zip_files.ts";
import { run } from "../../../tools/lab/project.ts";
import { CURRENT, Folder } from "../../integration/setup/folder.ts";
import { lacks } from "../../support/tools.ts";
import { assertHooksRun, BARE, NpmUser, succeed } from "./support.ts";

Deno.test("a zip marks its names as UTF-8, and does not depend on the order of its files", () => {
  const zip = zipFiles({ "знания/ёж.md": "ёж", ".codex/a": "a" });
  assert.equal(strFromU8(unzipSync(zip)["знания/ёж.md"]!), "ёж");
  assert.deepEqual(zip, zipFiles({ ".codex/a": "a", "знания/ёж.md": "ёж" }));
});

Deno.test("what deno task dist makes", { ignore: lacks("npm", "unzip") }, async (t) => {
  using out = new Folder();
  const task = ["task", "--quiet", "--config", `${CHECKOUT}/deno.json`, "dist", out.root, "--json"];
  const env = { ...out.taskEnv(), [KEPT_BUNDLES]: "", TZ: "Pacific/Kiritimati" };
  const made = await run(Deno.execPath(), task, { env, clearEnv: true });
  assert.equal(made.code, 0, made.stdout + made.stderr);
  const files = JSON.parse(made.stdout).files.map((name: string) => `${out.root}/${name}`);

  for (const [i, starter] of STARTERS.entries()) {
    await t.step(`the zip of ${starter.folder} is reproducible, and unpacks to a working project`, async () => {
      // Showing the difference between two zips would take all the memory.
      assert.equal(await sha256(Deno.readFileSync(files[i])), await sha256(zipFiles(await starterFiles(starter))));
      using unpacked = new Folder();
      await succeed("unzip", ["-q", files[i]], unpacked.root);
      assert.deepEqual((await prepareInstall(unpacked.disk, await loadRelease(starter))).changes, []);
      if (starter.hasHooks) await assertHooksRun(unpacked);
    });
  }

  using user = new NpmUser();
  await user.add(files.at(-1), "-g", "--ignore-scripts");
  const inside = { cwd: "отчёты" };

  await t.step("outside a project, a project's command is refused with the fix", async () => {
    const { code, stderr } = await user.call(["status"]);
    assert.deepEqual([code, /tfw install/.test(stderr)], [1, true]);
    assert.equal(JSON.parse((await user.call(["status", "--json"])).stdout).error.code, "no-root");
    assert.match((await user.call(["--help"])).stdout, /^ {2}uninstall [^]*tfw status/m);
  });

  await t.step("with no cache or network, the tarball installs what the checkout does", async () => {
    const { code, stdout, stderr } = await user.call(["install", "project"]);
    assert.equal(code, 0, stderr);
    assert.match(stdout, /^ {2}tfw trust \//m);
    assert.deepEqual((await prepareInstall(user.disk, CURRENT)).changes, []);
    await assertHooksRun(user, BARE);
    user.write("отчёты/a.txt", "a");
  });

  await t.step("the package, the project, its manifest and doctor tell one version", async () => {
    assert.equal((await user.call(["--version"])).stdout, `tfw ${VERSION}\n`);
    assert.equal((await user.tfw(["--version"])).stdout, `tfw ${VERSION}\n`);
    assert.equal(JSON.parse(user.read(MANIFEST_FILE)).version, VERSION);
    const noCodex = { env: { CODEX_BIN: `${user.sandbox}/none` } };
    assert.equal(JSON.parse((await user.call(["doctor", "project", "--json"], noCodex)).stdout).version, VERSION);
  });

  await t.step("a project's command keeps its arguments, folder, standard input and exit code", async () => {
    const title = `-5%: "o'k" $HOME *`;
    const { id } = await user.answer(["task", "new", title, "--goal", "г", "--criterion", "к", "--step", "ш"], inside);
    assert.ok((await user.call(["task", "show", id], inside)).stdout.includes(title));
    assert.match((await user.call(["--help"], inside)).stdout, /^ {2}task new [^]*tfw install/m);
    const secret = `token: ${["ghp", "a1B2c3D4e5F6".repeat(3)].join("_")}`;
    const codes = await Promise.all([
      user.call(["risk"], { ...inside, stdin: "просто текст" }),
      user.call(["risk"], { ...inside, stdin: secret }),
      user.call(["task", "show"], inside),
    ]);
    assert.deepEqual(codes.map(({ code }) => code), [0, 1, 2]);
  });

  await t.step("ending the command ends the project's server", async () => {
    const args = ["board", "--serve", "--json"];
    const child = new Deno.Command(user.command, { ...user.options(inside), args, stdout: "piped" }).spawn();
    const { value } = await child.stdout.getReader().read();
    const { url } = JSON.parse(new TextDecoder().decode(value));
    assert.ok((await (await fetch(url)).text()).includes("boris"));
    child.kill("SIGTERM");
    await child.status;
    await assert.rejects(fetch(url));
  });

  await t.step("a damaged project is sent to tfw update, which mends it", async () => {
    user.write(".codex/hooks/tfw/LICENSES.txt", "");
    const { stdout } = await user.call(["doctor"], { ...inside, env: { CODEX_BIN: `${user.sandbox}/none` } });
    assert.match(stdout, /выполните: tfw update \//);
    assert.doesNotMatch(stdout, /deno task/);
    user.write(".codex/hooks/tfw-hook.sh", "");
    assert.match((await user.call(["status"], inside)).stderr, /tfw update \//);
    await user.answer(["update", ".."], inside);
    await user.answer(["status"], inside);
  });

  await t.step("a Light project is sent to tfw migrate, which moves it; uninstall takes TFW out", async () => {
    await user.answer(["install", "light", "--edition", "light"]);
    assert.match((await user.call(["status"], { cwd: "../light" })).stderr, /tfw migrate \//);
    await user.answer(["migrate", "light", "--name", "Анна"]);
    await user.answer(["status"], { cwd: "../light" });
    await user.answer(["uninstall", "light"]);
    assert.ok(!existsSync(`${user.sandbox}/light/.codex`));
  });

  await t.step("the package carries its licence and its libraries'", () => {
    const folder = `${user.prefix}/lib/node_modules/trace-first-workflow`;
    assert.match(Deno.readTextFileSync(`${folder}/LICENSE`), /2026 The TFW contributors/);
    assert.match(Deno.readTextFileSync(`${folder}/lib/LICENSES.txt`), /^@clack\/prompts [^]*^smol-toml /m);
    assert.match(user.read(".codex/hooks/tfw/LICENSES.txt"), /2026 The TFW contributors/);
  });

  await t.step("a package without its Deno says how to get one", async () => {
    Deno.removeSync(`${user.prefix}/lib/node_modules/trace-first-workflow/node_modules`, { recursive: true });
    const { code, stderr } = await user.call(["--version"]);
    assert.deepEqual([code, /--omit=optional/.test(stderr)], [1, true]);
  });

  await t.step("the project works after the package is removed", async () => {
    user.removePackage();
    assert.match(JSON.stringify(await user.event("SessionStart", {}, BARE)), /__boris__/);
  });
});
