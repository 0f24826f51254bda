import { isWithin } from "../lib/disk/paths.ts";

/** Where things are in a project. Paths are relative to the root, with forward slashes on every system. */
export const PROJECT_FILE = "PROJECT.md";
export const IGNORE_FILE = ".tfwignore";
export const GIT_IGNORE_FILE = ".gitignore";
/** The copies of changed files. */
export const HISTORY = ".tfw-history";
/** In a task's folder, or in `work/` for changes with no task: the record of changed files. */
export const CHANGES = "changes";
export const PEOPLE = "people";
export const KNOWLEDGE = "knowledge";
export const INBOX = "knowledge/inbox";
export const RECORDS = "knowledge/records";
/** A file `<ID>.<author>.md` for each fact that no longer holds. */
export const RETIRED = "knowledge/retired";
export const WORK = "work";
export const MISMATCHES = "work/mismatches";
/** What people have allowed with `tfw allow`. */
export const CONSENTS = "work/allowed";
/** Written by the upgrade to Verified: the IDs of the tasks that were in `done` by then, one on each line. */
export const FINISHED_EARLIER = "work/finished-before-verified.txt";
export const TRACE_FILE = "TRACE.md";
/** Beside a trace that came from Light: what that trace lacks. */
export const ORIGIN_FILE = "ORIGIN.md";
/** Beside a trace, `COMMENTS__<actor>.md` holds what one person has said about the task. */
export const COMMENTS_PREFIX = "COMMENTS__";

export function isCommentFile(path: string): boolean {
  return path.slice(path.lastIndexOf("/") + 1).startsWith(COMMENTS_PREFIX) && path.endsWith(".md");
}

export const CODEX = ".codex";
export const HOOKS_FILE = ".codex/hooks.json";
export const HOOKS_FOLDER = ".codex/hooks";
export const SH_SHIM = ".codex/hooks/tfw-hook.sh";
export const PS_SHIM = ".codex/hooks/tfw-hook.ps1";
export const BUNDLE = ".codex/hooks/tfw";
export const PS_SHORTCUT = ".codex/hooks/tfw/shortcut.ps1";
/** A shim's last line holds this word. An empty or half-synced shim would otherwise run, say nothing and exit 0. */
export const END_OF_SHIM = "TFW-END";
export const MANIFEST_FILE = ".codex/hooks/tfw/manifest.json";
export const LOCK_FILE = ".codex/hooks/tfw.lock";

/** Only in a project that Claude Code was added to. */
export const CLAUDE = ".claude";
export const CLAUDE_SETTINGS = ".claude/settings.json";
export const CLAUDE_RULES = ".claude/rules/tfw.md";
/** Claude Code itself writes these in the middle of a turn: one person's permissions, and checkouts of their own. */
export const CLAUDE_LOCAL_SETTINGS = ".claude/settings.local.json";
export const CLAUDE_WORKTREES = ".claude/worktrees";

/** In the user's home folder: who works at this device. */
export const DEVICE_FILE = ".tfw-device";

/** What colleagues and later sessions read, and so what must never hold a secret. */
export const SHARED: readonly string[] = [WORK, KNOWLEDGE, PEOPLE, PROJECT_FILE];

/** `more` is what an edition shares besides. */
export function isShared(path: string, more: readonly string[] = []): boolean {
  return [...SHARED, ...more].some((place) => isWithin(place, path));
}

export function isChangeRecord(path: string): boolean {
  return /^work\/(?:[^/]+\/[^/]+\/)?changes\/[^/]+\.ndjson$/.test(path);
}
