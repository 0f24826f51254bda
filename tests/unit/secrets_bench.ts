import { findSecrets, MAX_SCAN_LENGTH } from "../../hooks/lib/secrets/find_secrets.ts";
import { PASSWORD } from "./secrets_corpus.ts";

/** Each is repeated to fill the text. A scan is linear if four times the text takes about four times as long. */
const PIECES = {
  "prose": "Выручка за квартал выросла на 12%, отчёт лежит в папке задачи.\n",
  "one long word": "a",
  "table cells": "|",
  "labels": "пароль:",
  "settings": "token=",
  "secrets": `Пароль: ${PASSWORD}\n`,
  "URL prefixes": "http://a:",
  "JWT prefixes": "eyJ",
  "Slack prefixes": "xoxb-",
  "GitHub prefixes": "ghs_1_",
  "key headers": ["-----BEGIN", "PRIVATE KEY-----"].join(" "),
};

for (const [group, piece] of Object.entries(PIECES)) {
  for (const length of [MAX_SCAN_LENGTH / 4, MAX_SCAN_LENGTH]) {
    const text = "".padEnd(length, piece);
    Deno.bench({ group, name: `${length} characters`, n: 1, warmup: 0 }, async () => void await findSecrets(text));
  }
}
