import assert from "node:assert/strict";
import { decodeText, encodeText, readAsText } from "../../hooks/lib/disk/encoding.ts";

const UNICODE = ["utf-8", "utf-16le", "utf-16be"].flatMap((encoding) =>
  [true, false].map((bom) => ({ encoding, bom }))
);
const WINDOWS_1251 = { encoding: "windows-1251", bom: false };

const saved = (text: string, encoding: string) => [...encodeText(text, { encoding, bom: false })];

Deno.test("even a very short text opens in every encoding, and is saved as the same bytes", () => {
  for (const text of ["я\n", "да\r\n", "Ёж.", "№ 5", "— Имя: Анна…", "# Status: готово"]) {
    for (const format of [...UNICODE, WINDOWS_1251]) {
      const bytes = encodeText(text, format);
      const file = decodeText(bytes);
      assert.deepEqual(file, { text, ...format });
      assert.deepEqual(encodeText(file.text, file), bytes);
    }
  }
});

Deno.test("UTF-16 with no BOM may hold emoji and other scripts", () => {
  for (const text of ["a", "😀 Готово ✅", "Поставщик 一汽 ──── ждёт\n", "# Отчёт\nугол α", "北京\r\nПоставщик 北京"]) {
    for (const encoding of ["utf-16le", "utf-16be"]) {
      assert.deepEqual(decodeText(Uint8Array.from(saved(text, encoding))), { text, encoding, bom: false });
    }
  }
});

Deno.test("Russian in Windows-1251 opens even where some of its bytes make a character of UTF-8", () => {
  for (const text of ["Вместо тире вЂ” в выгрузке", "Счёт в„– 5", "Партия «AГ»", "Поле ЕёID"]) {
    assert.deepEqual(decodeText(encodeText(text, WINDOWS_1251)), { text, ...WINDOWS_1251 });
  }
});

Deno.test("binary data and mixed encodings are refused", () => {
  const line = "# Отчёт готов\r\n\n";
  const refused = {
    zip: [0x50, 0x4B, 3, 4, 0, 0, 0, 0],
    png: [0x89, 0x50, 0x4E, 0x47, 0x0D, 0x0A, 0x1A, 0x0A, 0, 0, 0, 0x0D],
    "UTF-8 with a NUL": saved("text\n\0", "utf-8"),
    "Russian UTF-8 with a bad byte": [...saved(line, "utf-8"), 0xFF],
    "English UTF-8 with a bad byte": [...saved("Owner: José", "utf-8"), 0x92],
    "a dash in UTF-8 and a bad byte": [...saved("Status — done", "utf-8"), 0xE9],
    "UTF-8, then Windows-1251": [...saved(line, "utf-8"), ...saved(line, "windows-1251")],
    "UTF-8, then UTF-16": [...saved(line, "utf-8"), ...saved(line, "utf-16le")],
    "UTF-16, then UTF-8": [...saved(line, "utf-16le"), ...saved(line, "utf-8")],
  };
  for (const [name, bytes] of Object.entries(refused)) {
    assert.equal(decodeText(Uint8Array.from(bytes)), undefined, name);
  }
});

Deno.test("a record in Windows-1251 or Windows-1252 is read as it was typed, and saved as the same bytes", async () => {
  const profile = (name: string) => `- Handle: anna\n- Display name: ${name}\n- Type: human\n`;
  const page = (line: string) => `# Project\n\nThe results are for the head of the purchasing department.\n\n${line}\n`;
  const texts = {
    "windows-1252": ["café", "José García", "Größe", "à la carte", "naïve “quoted” — £5"],
    "windows-1251": ["Активная редакция: Assisted", "таблица цен", "Ия", "«Её»", "№ 5", "Иванов…»", "PDF-файл"],
  };
  for (const [encoding, lines] of Object.entries(texts)) {
    for (const text of lines.flatMap((line) => [profile(line), page(line)])) {
      const bytes = encodeText(text, { encoding, bom: false });
      const file = await readAsText(bytes);
      assert.deepEqual(file, { text, encoding, bom: false });
      assert.deepEqual(encodeText(file.text, file), bytes);
    }
  }
});
