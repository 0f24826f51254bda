import type { EventName } from "../../events/host.ts";
import type { Disk } from "../../lib/disk/disk.ts";
import { parseJson } from "../../lib/json.ts";
import { END_OF_SHIM, HOOKS_FILE, PS_SHIM, SH_SHIM } from "../../project/layout.ts";
import { MCP_PREFIX } from "../hook_protocol.ts";
import { MANUAL_MODE, powerShellScript, WINDOWS_FALLBACK } from "../start_shim.ts";

/*
 * Codex's trust is a hash of each entry, and an entry that changes is skipped silently until the user trusts it again.
 * So what this file generates is frozen: the same on every machine, in every language and in every release.
 */

export interface HookEntry {
  /** How messages and JSON answers name it. */
  name: string;
  event: EventName;
  matcher?: string;
  /** What is lost while Codex skips an entry that the first release did not have. TFW works without such an entry. */
  adds?: Addition;
}

export type Addition = "subagents" | "mcp";

/** A new entry goes at the end, because Codex ties its trust to an entry's place. */
export const HOOK_ENTRIES: readonly HookEntry[] = [
  { name: "SessionStart", event: "SessionStart" },
  { name: "PreCompact", event: "PreCompact" },
  { name: "Stop", event: "Stop" },
  { name: "PreToolUse", event: "PreToolUse", matcher: "Bash|apply_patch" },
  { name: "SubagentStart", event: "SubagentStart", adds: "subagents" },
  { name: "PreToolUse (MCP)", event: "PreToolUse", matcher: `^${MCP_PREFIX}`, adds: "mcp" },
];

export interface HookGroup {
  matcher?: string;
  hooks: { type: "command"; command: string; commandWindows: string; timeout: number }[];
}

/**
 * How an entry starts the shim on Windows. `direct` uses the PowerShell that Codex started. `nested`, which the first
 * release wrote, starts a second one. It stays valid, because a project that changed it would lose everybody's trust.
 */
export type WindowsStart = typeof WINDOWS_STARTS[number];
const WINDOWS_STARTS = ["direct", "nested"] as const;

type Trigger = Pick<HookEntry, "event" | "matcher">;

export function hookGroup({ event, matcher }: Trigger, start: WindowsStart = "direct"): HookGroup {
  const commandWindows = (start === "direct" ? directCommand : nestedCommand)(event);
  return {
    ...matcher !== undefined && { matcher },
    hooks: [{ type: "command", command: shCommand(event), commandWindows, timeout: 10 }],
  };
}

/** Every hook that TFW has ever generated for an entry, and still runs. */
export function ownHooks(entry: Trigger): HookGroup["hooks"] {
  return WINDOWS_STARTS.flatMap((start) => hookGroup(entry, start).hooks);
}

export function renderHooksJson(): string {
  const hooks: Partial<Record<EventName, HookGroup[]>> = {};
  for (const entry of HOOK_ENTRIES) (hooks[entry.event] ??= []).push(hookGroup(entry));
  return `${JSON.stringify({ hooks }, null, 2)}\n`;
}

/** Codex starts a hook in the session's folder, which may be below the root. */
function shCommand(event: EventName): string {
  const search = `d=$PWD; s=${SH_SHIM}; while [ -n "$d" ] && [ ! -f "$d/$s" ]; do d=\${d%/*}; done`;
  const run = `grep -qsx "# ${END_OF_SHIM}" "$d/$s" && sh "$d/$s" ${event} 2>/dev/null`;
  return `sh -c '${search}; ${run} || printf "%s\\n" "$1"' tfw '${MANUAL_MODE}'`;
}

/**
 * Codex hands this to PowerShell, or failing that to cmd, and both must read it.
 *
 * - PowerShell sees a quoted text that is put in a variable.
 * - cmd knows no single quotes. It silently fails to find a program, and after `&` starts a PowerShell. For that one,
 *   the backtick makes the quote an ordinary argument of its harmless `prompt` function.
 *
 * Either way, one PowerShell runs the rest.
 */
function directCommand(event: EventName): string {
  return `$tfw=' 2>nul & powershell.exe -NoProfile -Command $tfw=prompt \`'; ${powerShellScript(event)}`;
}

/** It means the same whether the outer PowerShell or the inner one evaluates the brackets and what follows the first `;`. */
function nestedCommand(event: EventName): string {
  const places = Array.from({ length: 9 }, (_, level) => "../".repeat(level) + PS_SHIM).join(",");
  const whole = `(Select-String -List -ErrorAction Ignore -Pattern ${END_OF_SHIM} -LiteralPath ${places}).Path`;
  const run = `. @(Resolve-Path -Relative -LiteralPath ${whole})[0] ${event}`;
  return `powershell.exe -NoProfile -ExecutionPolicy Bypass -Command ${run}; ${WINDOWS_FALLBACK}; exit 0`;
}

/**
 * TFW's entries that `hooks.json` holds exactly as they are generated, each with the command that Codex runs for it on
 * this system. Other entries do not matter. As strict as Codex, which discards a whole file for a BOM or an unknown
 * top-level key.
 */
export async function intactCommands(disk: Disk): Promise<Map<HookEntry, string>> {
  const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(await disk.readBytes(HOOKS_FILE));
  const file = parseJson(text) as { hooks?: Record<string, unknown> } | null | undefined;
  if (Object.keys(file ?? {}).some((key) => key !== "hooks" && key !== "description")) return new Map();
  return new Map(HOOK_ENTRIES.flatMap((entry) => {
    const found = listOf(file?.hooks?.[entry.event]).filter((group) => group?.matcher === entry.matcher)
      .flatMap((group) => listOf(group?.hooks)).map(canonical);
    const own = ownHooks(entry).find((hook) => found.includes(canonical(hook)));
    return own === undefined ? [] : [[entry, commandOf(own)]];
  }));
}

export async function intactEntries(disk: Disk): Promise<HookEntry[]> {
  return [...(await intactCommands(disk)).keys()];
}

/** The command that Codex runs for a hook on this system. */
export function commandOf({ command, commandWindows }: HookGroup["hooks"][number]): string {
  return Deno.build.os === "windows" ? commandWindows : command;
}

export function namesOf(entries: readonly HookEntry[]): string[] {
  return entries.map(({ name }) => name);
}

export function additionsOf(entries: readonly HookEntry[]): Addition[] {
  return entries.flatMap(({ adds }) => adds ?? []);
}

function listOf(value: unknown): (Record<string, unknown> | null)[] {
  return Array.isArray(value) ? value : [];
}

function canonical(hook: object | null | undefined): string {
  return JSON.stringify(Object.entries(hook ?? {}).sort());
}
