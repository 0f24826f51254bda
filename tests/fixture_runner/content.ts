// Text as editors save it. Written apart from the product's own encoder, so that one fault cannot hide another.
import { Buffer } from "node:buffer";
import type { Content, SavedAs } from "./schema.ts";

const CP1251 = new TextDecoder("windows-1251").decode(Uint8Array.from({ length: 256 }, (_, byte) => byte));
const ENCODERS = {
  "utf-8": (text: string) => Buffer.from(text),
  "utf-8-bom": (text: string) => Buffer.from(`\uFEFF${text}`),
  "utf-16le": (text: string) => Buffer.from(`\uFEFF${text}`, "utf16le"),
  "utf-16be": (text: string) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16(),
  "windows-1251": (text: string) => Buffer.from([...text].map((letter) => CP1251.indexOf(letter))),
};

export function encode(content: Content): Uint8Array {
  if (typeof content === "string") return Buffer.from(content);
  if ("link" in content) throw new Error("a link has no bytes");
  if ("base64" in content) return Buffer.from(content.base64, "base64");
  const text = content.nfd ? content.text.normalize("NFD") : content.text;
  return ENCODERS[content.encoding ?? "utf-8"](content.eol === "crlf" ? text.replaceAll("\n", "\r\n") : text);
}

/** Gives the text with plain line ends, or `undefined` if the bytes are not saved in exactly this way. */
export function decode(bytes: Uint8Array, { encoding = "utf-8", eol }: SavedAs) {
  const saved = new TextDecoder(encoding.replace("-bom", "")).decode(bytes);
  const text = eol === "crlf" ? saved.replaceAll("\r\n", "\n") : saved;
  return Buffer.from(bytes).equals(encode({ text, encoding, eol })) ? text : undefined;
}

/** Replaces each key once. A key that is not there is a mistake in the fixture. */
export function replaceEach(text: string, replacements: Record<string, string> = {}) {
  for (const [from, to] of Object.entries(replacements)) {
    if (!text.includes(from)) throw new Error(`nothing to replace: ${JSON.stringify(from)}`);
    text = text.replace(from, () => to);
  }
  return text;
}
