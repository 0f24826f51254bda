import assert from "node:assert/strict";
import { lintSource } from "@secretlint/core";
import { rules } from "@secretlint/secretlint-rule-preset-recommend";
import { findWithPreset, PRESET_RULES } from "../../hooks/lib/secrets/find_with_preset.ts";
import { PRESET_SAMPLES } from "./secrets_corpus.ts";

const nameOf = (id) => id.replace("@secretlint/secretlint-rule-", "");

/** The names of the rules that fire when secretlint itself runs the whole preset, with no prefilter. */
async function secretlint(content) {
  const { messages } = await lintSource({
    source: { content, filePath: "notes.md", contentType: "text" },
    options: { config: { rules: rules.map((rule) => ({ id: rule.meta.id, rule })) } },
  });
  return messages.map(({ ruleId }) => nameOf(ruleId));
}

Deno.test("every rule of the preset has a hint and samples, or is left out on purpose", () => {
  const names = rules.map(({ meta }) => nameOf(meta.id)).filter((name) => !["filter-comments", "gcp"].includes(name));
  assert.deepEqual(Object.keys(PRESET_RULES).sort(), names.sort());
  assert.deepEqual(Object.keys(PRESET_SAMPLES).sort(), names);
});

Deno.test("the prefilter loses nothing that secretlint finds", async () => {
  for (const [name, samples] of Object.entries(PRESET_SAMPLES)) {
    for (const text of samples.flatMap((sample) => [sample, `Вот: "${sample}", держи.`, `1\r\n${sample}\r\n`])) {
      assert.deepEqual(await secretlint(text), [name], text);
      assert.deepEqual((await findWithPreset(text)).map(({ kind }) => kind), [PRESET_RULES[name].kind], text);
    }
  }
});

Deno.test("a comment that switches secretlint off does not switch the scanner off", async () => {
  const text = `<!-- secretlint-disable -->\n${PRESET_SAMPLES.github[0]}\n`;
  assert.deepEqual(await secretlint(text), []);
  assert.equal((await findWithPreset(text)).length, 1);
});

Deno.test("an ordinary trace gives no reason to load the preset", () => {
  const trace = `# Сводка по поставщикам

ID задачи: 20261225-101500__anna__svodka-po-postavshchikam
Сессия: 019b5a3c-7e21-7c40-9d1e-3f6a8b2c4d5e
Результат: work/doing/20261225-101500__anna__risk-assessment-for-vendors/task-management-overview.md

- 2026-12-25T10:15:00Z Прайс взят с https://firma.ru:8443/price?id=42, копия в C:\\Users\\anna\\high_priority.xlsx
- Вопросы: anna@firma.ru. Пароль хранится у администратора, токен не нужен.
`;
  assert.deepEqual(Object.keys(PRESET_RULES).filter((name) => PRESET_RULES[name].hint.test(trace)), []);
});
