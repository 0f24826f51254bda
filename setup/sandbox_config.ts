import { isDeepStrictEqual } from "node:util";
import { parse, TomlError } from "smol-toml";
import { setupMessages } from "../hooks/messages/setup.ts";
import { decodeText, encodeText } from "../hooks/project/disk/encoding.ts";
import { CODEX } from "../hooks/project/layout.ts";
import { inLineEndsOf } from "./block.ts";
import type { Plan } from "./plan.ts";

export const CONFIG_FILE = `${CODEX}/config.toml`;

/*
 * Codex reads `..` from `.codex/`, so it is the root: an agent started in a subfolder can still write its trace.
 * Each addition ends in a comment, by which it is found again.
 */
const TABLE = "[sandbox_workspace_write] # TFW\n";
const KEY = 'writable_roots = [".."] # TFW\n';
/** For a file that ends in the table's header, with no line break. */
const LAST_KEY = `\n${KEY.trimEnd()}`;
const ITEM = '"..", # TFW\n';

export const SANDBOX_CONFIG = TABLE + KEY;

/** A config file's meaning, with the setting that we change apart from all the others. */
interface Settings {
  roots: unknown[];
  others: unknown;
}

/** A TOML library cannot keep comments, so the text is edited, and the library checks that nothing else changed. */
export async function planSandboxConfig(plan: Plan): Promise<void> {
  const bytes = await plan.disk.readBytes(CONFIG_FILE);
  if (bytes === undefined) return await plan.write(CONFIG_FILE, SANDBOX_CONFIG);
  const file = decodeText(bytes);
  const before = file?.encoding === "utf-8" ? readSettings(file.text) : undefined;
  if (before?.roots.includes("..")) return;
  const goal = before && { ...before, roots: ["..", ...before.roots] };
  const text = goal && additions(file!.text).find((text) => isDeepStrictEqual(readSettings(text), goal));
  if (text !== undefined) await plan.write(CONFIG_FILE, encodeText(text, file!), "edit");
  else plan.note("config-kept", CONFIG_FILE, setupMessages().notes.configKept(before === undefined));
}

export async function planSandboxConfigRemoval(plan: Plan): Promise<void> {
  const bytes = await plan.disk.readBytes(CONFIG_FILE);
  const file = bytes && decodeText(bytes);
  const before = file && readSettings(file.text);
  if (!file || !before?.roots.includes("..")) return;
  const goal = { ...before, roots: before.roots.filter((root) => root !== "..") };
  const text = removals(file.text).find((text) => isDeepStrictEqual(readSettings(text), goal));
  if (text === "") await plan.remove(CONFIG_FILE);
  else if (text !== undefined) await plan.write(CONFIG_FILE, encodeText(text, file), "edit");
}

function additions(text: string): string[] {
  const after = (place: RegExp, addition: string): string[] =>
    [...text.matchAll(place)].map(({ 0: found, index }) =>
      text.slice(0, index) + found + inLineEndsOf(text, addition) + text.slice(index + found.length)
    );
  return [
    ...after(/writable_roots["']?\s*=\s*\[/g, ITEM),
    ...after(/^\s*\[\s*["']?sandbox_workspace_write["']?\s*\].*\r?\n/gm, KEY),
    text + inLineEndsOf(text, text === "" ? SANDBOX_CONFIG : `\n${SANDBOX_CONFIG}`),
    text + inLineEndsOf(text, LAST_KEY),
  ];
}

/** The header stays if the user has since put keys of their own under it. */
function removals(text: string): string[] {
  const pieces = [`\n${SANDBOX_CONFIG}`, SANDBOX_CONFIG, KEY, LAST_KEY, ITEM];
  return pieces.map((added) => text.replace(inLineEndsOf(text, added), ""));
}

function readSettings(text: string): Settings | undefined {
  try {
    const { sandbox_workspace_write: table = {}, ...top } = parse(text, { integersAsBigInt: true });
    const { writable_roots: roots = [], ...sandbox } = table as Record<string, unknown>;
    return Array.isArray(roots) ? { roots, others: { top, sandbox } } : undefined;
  } catch (error) {
    if (error instanceof TomlError) return undefined;
    throw error;
  }
}
