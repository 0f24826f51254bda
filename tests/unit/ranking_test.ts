import assert from "node:assert/strict";
import { hasAllWords, Query } from "../../hooks/lib/ranking.ts";

/** The stemmer cuts the two forms of each differently. */
const NOUNS = [
  ["лимит", "лимиты"],
  ["объём", "объёма"],
  ["приём", "приёму"],
  ["режим", "режима"],
  ["аудит", "аудитом"],
  ["музей", "музея"],
  ["рынок", "рынка"],
  ["Павел", "Павла"],
];

Deno.test("a noun with no ending finds its other forms and is found by them, and no other noun is", () => {
  for (const [asked, stored] of [[0, 1], [1, 0]]) {
    const items = NOUNS.map((forms) => ({ heading: forms[stored], body: "" }));
    for (const forms of NOUNS) {
      assert.deepEqual(new Query(forms[asked]).rank(items).map(({ item }) => item.heading), [forms[stored]]);
    }
  }
});

Deno.test("words that name a task or a fact take no guess at a dropped vowel", () => {
  assert(hasAllWords("Лимит по карте", "лимиты"));
  assert(!hasAllWords("Купили 20 банок краски", "банк"));
});
