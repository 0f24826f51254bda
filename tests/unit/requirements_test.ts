import assert from "node:assert/strict";
import { closureOf } from "../../hooks/verified/requirements/closure.ts";
import { contractFlaws } from "../../hooks/verified/requirements/contract_check.ts";
import { readRecord } from "../../hooks/verified/requirements/record.ts";
import { Register } from "../../hooks/verified/requirements/register.ts";

const SOUND = "Критерии: в файле есть итог\n";

function linksFrom(files: Record<string, string>) {
  const records = Object.entries(files).map(([name, text]) => ({
    ...readRecord(`${name}.md`, text)!,
    hash: "",
    copies: [],
  }));
  return closureOf(new Register(records), ["REQ-1"]);
}

const CONTRACTS: [name: string, files: Record<string, string>, codes: string[]][] = [
  ["a sound requirement", {}, []],
  ["a reference to nothing", { "REQ-1": `${SOUND}Опирается на: ADR-1` }, ["bad-record"]],
  ["a conflict copy", { "REQ-1 (1)": SOUND }, ["bad-record"]],
  ["an unknown status", { "REQ-1": `${SOUND}Статус: не принято` }, ["bad-record"]],
  ["no criteria", { "REQ-1": "Нужна выгрузка" }, ["untestable-requirement"]],
  ["only praise", { "REQ-1": "Критерии:\n- работает быстро\n- удобный интерфейс" }, ["untestable-requirement"]],
  ["praise with a number", { "REQ-1": "Критерии: быстро, за 2 с" }, []],
  ["praise beside a real criterion", { "REQ-1": "Критерии:\n- удобно\n- есть итог" }, []],
  ["a declared conflict", { "PRN-1": "Противоречит: REQ-1" }, ["contradiction"]],
  ["a conflict with an unrelated record", { "REQ-2": `${SOUND}Противоречит: REQ-1` }, []],
  ["a criterion and its denial", { "REQ-1": "Критерии: итог выводится", "PRN-1": "Критерии: Итог не выводится." }, [
    "contradiction",
  ]],
  ["a superseded decision", { "REQ-1": `${SOUND}Опирается на: ADR-1`, "ADR-1": "Статус: заменено на ADR-2" }, [
    "contradiction",
  ]],
  ["a replaced decision that says accepted", {
    "ADR-1": "Статус: принято\nКасается: REQ-1",
    "ADR-2": "Статус: принято\nЗаменяет: ADR-1",
  }, ["contradiction"]],
  ["a proposed replacement", { "ADR-1": "Статус: принято\nКасается: REQ-1", "ADR-2": "Заменяет: ADR-1" }, []],
  ["a decision that cites the one it replaced", {
    "ADR-1": "Статус: заменено",
    "ADR-2": "Статус: принято\nКасается: REQ-1\nЗаменяет: ADR-1\nСсылки: ADR-1",
  }, []],
  ["an open question", { "OQ-1": "Касается: REQ-1" }, ["open-question"]],
  ["a question for everybody", { "OQ-1": "Касается: всех" }, ["open-question"]],
  ["a question closed with no answer", { "OQ-1": "Касается: REQ-1\nСтатус: отвечен" }, ["open-question"]],
  ["an answered question", { "OQ-1": "Касается: REQ-1\n## Ответ\nДа" }, []],
  ["a question about something else", { "OQ-1": "Касается: REQ-2", "OQ-2": "" }, []],
  ["a proposed decision", { "ADR-1": "Касается: REQ-1" }, ["missing-decision"]],
  ["a draft principle", { "PRN-1": "Статус: черновик" }, []],
];

for (const [name, files, codes] of CONTRACTS) {
  Deno.test(`before a run, ${name} gives ${codes[0] ?? "no flaw"}`, () => {
    const flaws = contractFlaws({ criteria: [] }, linksFrom({ "REQ-1": SOUND, ...files }));
    assert.deepEqual(flaws.map(({ code }) => code), codes);
  });
}

Deno.test("a principle bears on every card unless it names its records", () => {
  const links = linksFrom({ "REQ-1": SOUND, "PRN-1": "", "PRN-2": "Касается: REQ-2", "PRN-3": "Касается: req-1" });
  assert.deepEqual(links.map(({ chain }) => chain), [["REQ-1"], ["PRN-1"], ["REQ-1", "PRN-3"]]);
});

Deno.test("a record reads the same however it is typed", () => {
  const clean = readRecord("REQ-1.md", "Статус: действует\nОпирается на: ADR-1, ADR-цена\nКритерии:\n- есть итог");
  assert.deepEqual([clean?.standing, clean?.refs, clean?.criteria], ["settled", ["ADR-1", "ADR-цена"], ["есть итог"]]);
  const forms = {
    "req-1 Выгрузка.md": "- **Статус:** Принято (12.03)\n- **Опирается на:** `adr-1`; ADR–цена.\n- Критерии: есть итог",
    "REQ-1-export.md":
      "# REQ-1: Выгрузка\n## Status\nAccepted\n## References\n- [ADR-1](ADR-1-format.md)\n- ADR-цена\n## Acceptance criteria\n1. есть итог",
    "REQ_1.md": "Опирается на: ADR 1, ADR-цена\nКритерии: есть итог",
    "выгрузка.md": "| ID | REQ-1 |\n|---|---|\n| Опирается на | ADR-1 и ADR-цена |\n| Критерии | есть итог |",
  };
  for (const [name, text] of Object.entries(forms)) {
    assert.deepEqual({ ...readRecord(name, text), path: "REQ-1.md" }, clean);
  }
  assert.equal(readRecord("README.md", "# Требования\nНапример, REQ-1."), undefined);
});
