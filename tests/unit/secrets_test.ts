import assert from "node:assert/strict";
import * as fc from "fast-check";
import { findSecrets, maskSecrets, MAX_SCAN_LENGTH } from "../../hooks/lib/secrets/find_secrets.ts";
import { secretMessages as risk } from "../../hooks/lib/secrets/messages.ts";
import { HARMLESS, PASSWORD, SECRETS } from "./secrets_corpus.ts";

const REPOSITORY = new URL("../../", import.meta.url);

/** The ways in which editors and systems save the same text. */
const SAVED_AS = {
  "CRLF": (text) => text.replaceAll("\n", "\r\n"),
  "a BOM": (text) => `\uFEFF${text}`,
  "NFD": (text) => text.normalize("NFD"),
  "no-break spaces": (text) => text.replace(/(?<=[а-яё:—|]) /gi, "\u00A0"),
  "trailing spaces": (text) => text.replace(/$/gm, "  "),
  "other text around it": (text) => `# Заметки 🙂\n\n${text}\n\nКонец.\n`,
};

async function valuesIn(text) {
  return (await findSecrets(text)).map(({ kind, start, end }) => ({ kind, value: text.slice(start, end) }));
}

async function* filesUnder(url) {
  if ((await Deno.stat(url)).isFile) return yield url;
  for await (const { name, isDirectory } of Deno.readDir(url)) {
    const child = new URL(encodeURIComponent(name) + (isDirectory ? "/" : ""), url);
    if (!child.pathname.endsWith("/.codex/hooks/tfw/")) yield* filesUnder(child);
  }
}

Deno.test("each secret of the corpus is found, with its kind and exact value", async () => {
  assert.ok(SECRETS.length >= 60);
  for (const { text, kind, value } of SECRETS) assert.deepEqual(await valuesIn(text), [{ kind, value }], text);
});

Deno.test("no look-alike of the corpus raises an alarm", async () => {
  assert.ok(HARMLESS.length >= 60);
  for (const text of HARMLESS) assert.deepEqual(await valuesIn(text), [], text);
});

for (const [name, save] of Object.entries(SAVED_AS)) {
  Deno.test(`a text with ${name} gives the same result`, async () => {
    for (const { text, kind } of SECRETS) {
      assert.deepEqual((await findSecrets(save(text))).map((secret) => secret.kind), [kind], text);
    }
    for (const text of HARMLESS) assert.deepEqual(await valuesIn(save(text)), [], text);
  });
}

Deno.test("secrets come in order, with their lines and without their values", async () => {
  assert.deepEqual(await findSecrets(`Отчёт\r\nПароль: ${PASSWORD}\n\rpassword=${PASSWORD}`), [
    { kind: "password", line: 2, start: 15, end: 24 },
    { kind: "password", line: 4, start: 35, end: 44 },
  ]);
});

Deno.test("masking replaces the value alone, and the masked text is clean", async () => {
  for (const { text, template } of SECRETS) {
    const masked = await maskSecrets(text);
    assert.equal(masked, template.replace("§", "***"));
    assert.deepEqual(await valuesIn(masked), [], masked);
  }
});

Deno.test("a secret at the very end of the longest text is found", async () => {
  const text = `\nПароль: ${PASSWORD}`.padStart(MAX_SCAN_LENGTH, "слово ");
  assert.deepEqual(await valuesIn(text), [{ kind: "password", value: PASSWORD }]);
});

Deno.test("a text too long to scan is never clean", async () => {
  const text = "a".repeat(MAX_SCAN_LENGTH + 1);
  assert.deepEqual(await findSecrets(text), [{ kind: "unscanned", line: 1, start: 0, end: text.length }]);
  assert.equal(await maskSecrets(text), "***");
});

Deno.test("any mix of texts gives ordered spans inside the text that do not overlap", async () => {
  const piece = fc.oneof(
    fc.constantFrom(...SECRETS.map(({ text }) => text), ...HARMLESS),
    fc.constantFrom("\n", " ", "|", ":", '"', "**"),
    fc.string({ unit: "binary", maxLength: 5 }),
  );
  const property = fc.asyncProperty(fc.array(piece), async (pieces) => {
    const text = pieces.join("");
    let position = 0;
    for (const { start, end, line } of await findSecrets(text)) {
      assert.ok(position <= start && start < end && end <= text.length);
      assert.equal(line, text.slice(0, start).split(/\r\n?|\n/).length);
      position = end;
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});

Deno.test("a message that names a kind and a place is clean itself", async () => {
  for (const kind of Object.values(risk.kinds)) assert.deepEqual(await valuesIn(`${kind}: work/a1/TRACE.md:12`), []);
});

Deno.test("the editions, the docs and the README raise no alarm", async () => {
  let scanned = 0;
  for await (const { name, isDirectory } of Deno.readDir(REPOSITORY)) {
    if (!["editions", "docs", "README.md"].includes(name)) continue;
    for await (const file of filesUnder(new URL(name + (isDirectory ? "/" : ""), REPOSITORY))) {
      assert.deepEqual(await findSecrets(await Deno.readTextFile(file)), [], file.pathname);
      scanned++;
    }
  }
  assert.ok(scanned > 0);
});
