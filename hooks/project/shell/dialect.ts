import type { Dialect } from "./syntax.ts";

const VERBS = "get|set|add|new|remove|move|copy|rename|clear|out|select|where|foreach|write|test|export|import|tee";
const NOUNS = "content|item|childitem|location|file|null|string|object|output|host|path|csv|date|command";

const POWERSHELL = [
  String.raw`(?:^|[;|&({\n])[ \t]*(?:(?:${VERBS})-(?:${NOUNS})\b|\[[\w.]+\]::|\$[\w:]+[ \t]*=(?!=))`,
  String.raw`(?<![^\s=(])@['"]\r?\n`,
  String.raw`^\s*&\s`,
  String.raw`>[ ]?\$null\b`,
].join("|");
const SH = String.raw`<<|^\s*(?:export[ ]+)?\w+=|;[ ]*(?:then|do)\s+\w|\[\[\s`;
const QUOTED = String.raw`'[^']*'?|"[^"\\]*(?:\\[^][^"\\]*)*"?|#.*`;
const SIGNS = new RegExp(`(${POWERSHELL})|(${SH})|${QUOTED}`, "gi");

/** Codex does not name the shell. The first telling sign outside quotes decides, and otherwise the system does. */
export function guessDialect(script: string, windows: boolean): Dialect {
  for (const [, powershell, sh] of script.matchAll(SIGNS)) {
    if (powershell) return "powershell";
    if (sh) return "sh";
  }
  return windows ? "powershell" : "sh";
}
