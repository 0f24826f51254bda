export type Encoding = "utf-8" | "utf-16le" | "utf-16be" | "windows-1251" | "windows-1252";

/** How a file was saved, so that an edit can save it the same way. */
export interface TextFormat {
  encoding: Encoding;
  bom: boolean;
}

export interface DecodedText extends TextFormat {
  text: string;
}

export const UTF8: TextFormat = { encoding: "utf-8", bom: false };

const BOM = "\uFEFF";
const SAMPLE_BYTES = 16 * 1024;
const decoders: Partial<Record<Encoding, TextDecoder>> = {};

/** Latin-1 and Cyrillic: the characters whose high byte in UTF-16 is 0x00 or 0x04. */
const FAMILIAR = /[^\0\u0100-\u03FF\u0500-\uFFFF]/.source;
/** Dashes, quotes, arrows and emoji. */
const SYMBOLS = /[\u2010-\u2BFF\uD800-\uDFFF\uFE0F]*/.source;
const FAMILIAR_ENDS = [new RegExp(`^${SYMBOLS}${FAMILIAR}`), new RegExp(`${FAMILIAR}${SYMBOLS}$`)];
const FAMILIAR_WORD = new RegExp(`${FAMILIAR}{4}`);

/** Two Cyrillic letters that are not inside a Latin word, as the `öß` of `Größe` would be. */
const RUSSIAN_WORD = /(?<![a-zа-яё])[а-яё]{2,}(?![a-zа-яё])|№/i;
/** A BOM or a Russian word. No 8-bit text has their bytes by chance. */
const SURELY_UTF8 = /^\uFEFF|[а-яё]{4}/i;
/** An accent in a Latin word, a dash, a quote or an emoji. Windows-1251 has their bytes in a pasted `вЂ”`, for one. */
const LIKELY_UTF8 = /[A-Za-z][À-ÿ]|[À-ÿ][A-Za-z]|[\u2010-\u203A№\u{1F300}-\u{1FAFF}]/u;
/** How a Russian word in Windows-1251 looks when it is read as UTF-8. */
const EIGHT_BIT_WORD = "\uFFFD\uFFFD";

/** Reads text as editors save it. Gives `undefined` as {@link decodeText} does. */
export async function readAsText(bytes: Uint8Array): Promise<DecodedText | undefined> {
  const file = decodeText(bytes);
  // chardet ranks a text by its main language, so it would lose the Russian marker of an English `PROJECT.md`.
  if (file?.encoding !== "windows-1251" || RUSSIAN_WORD.test(file.text)) return file;
  // In the bundle, a CommonJS library that is imported lazily has only its default export.
  const { default: chardet } = await import("chardet");
  const best = chardet.analyse(bytes.subarray(0, SAMPLE_BYTES)).find(({ name }) =>
    /^(?:windows-125[12]|ISO-8859-1)$/.test(name)
  );
  return best === undefined || best.name === "windows-1251" ? file : decodeAs("windows-1252", bytes);
}

/**
 * Like {@link readAsText}, but takes any 8-bit text for Windows-1251. Every byte survives that, so it serves for stored
 * hashes. Gives `undefined` for binary data, damaged UTF-8 and a mix of encodings, which have no one reading.
 */
export function decodeText(bytes: Uint8Array): DecodedText | undefined {
  if (bytes[0] === 0xFF && bytes[1] === 0xFE) return decodeAs("utf-16le", bytes);
  if (bytes[0] === 0xFE && bytes[1] === 0xFF) return decodeAs("utf-16be", bytes);
  if (bytes.includes(0)) return [decodeAs("utf-16le", bytes), decodeAs("utf-16be", bytes)].find(isWideText);
  return decodeAs("utf-8", bytes) ?? (isPartlyUtf8(bytes) ? undefined : decodeAs("windows-1251", bytes));
}

/** The inverse of {@link decodeText}. A character that the encoding lacks becomes a reference that Markdown displays. */
export function encodeText(text: string, { encoding, bom }: TextFormat): Uint8Array {
  const whole = bom ? BOM + text : text;
  if (encoding === "utf-8") return new TextEncoder().encode(whole);
  if (encoding.startsWith("windows")) return encodeEightBit(whole, encoding);
  const view = new DataView(new ArrayBuffer(whole.length * 2));
  for (let i = 0; i < whole.length; i++) view.setUint16(i * 2, whole.charCodeAt(i), encoding === "utf-16le");
  return new Uint8Array(view.buffer);
}

/** The text that a file of this format gives back. It differs from `text` if the encoding lacks one of its characters. */
export function asSaved(text: string, format: TextFormat): string {
  return decodeAs(format.encoding, encodeText(text, format))?.text ?? "";
}

function decodeAs(encoding: Encoding, bytes: Uint8Array): DecodedText | undefined {
  try {
    const text = (decoders[encoding] ??= new TextDecoder(encoding, { fatal: true, ignoreBOM: true })).decode(bytes);
    const bom = text.startsWith(BOM);
    return { text: bom ? text.slice(1) : text, encoding, bom };
  } catch (error) {
    if (error instanceof TypeError) return undefined;
    throw error;
  }
}

/**
 * Whether bytes with no BOM were rightly read as UTF-16. Binary data, the wrong byte order, and UTF-8 at either end of
 * the file all decode too, but into NULs or characters of other scripts.
 */
function isWideText(file: DecodedText | undefined): boolean {
  if (file === undefined || file.text.includes("\0")) return false;
  if (FAMILIAR_ENDS.every((end) => end.test(file.text))) return true;
  // A text may truly start or end in another script. Lines of UTF-8 there would hold the byte of a line break.
  const lines = file.text.split("\n");
  return lines.length > 1 && FAMILIAR_WORD.test(file.text) &&
    [lines[0]!, lines.at(-1)!].every((line) => !encodeText(line, file).includes(0x0A));
}

function isPartlyUtf8(bytes: Uint8Array): boolean {
  const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
  return SURELY_UTF8.test(text) || (LIKELY_UTF8.test(text) && !text.includes(EIGHT_BIT_WORD));
}

function encodeEightBit(text: string, encoding: Encoding): Uint8Array {
  const alphabet = new TextDecoder(encoding).decode(Uint8Array.from({ length: 256 }, (_, byte) => byte));
  const byteOf = new Map([...alphabet].map((char, byte) => [char, byte]));
  const escaped = text.replace(/[^\0-\x7F]/gu, (char) => byteOf.has(char) ? char : `&#${char.codePointAt(0)};`);
  return Uint8Array.from(escaped, (char) => byteOf.get(char)!);
}
