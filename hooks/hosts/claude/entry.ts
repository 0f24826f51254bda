// The command of TFW's entries in `.claude/settings.json`. It is the same on every machine, so the folder can be shared.
import { type EventName, HOST_VARIABLE } from "../../events/host.ts";
import { END_OF_SHIM, PS_SHIM, SH_SHIM } from "../../project/layout.ts";
import { MANUAL_MODE, powerShellScript } from "../start_shim.ts";

/** Every command of ours has this, in this release and in later ones. */
export const OWN_SIGN = `${HOST_VARIABLE}=claude`;

/** The settings give it to the agent's shell, so a command can tell that the conversation has read them. */
export const LOADED_VARIABLE = "TFW_CLAUDE_HOOKS";

/**
 * An entry has one command for all systems. Claude Code gives it to sh, or on Windows to Git Bash or PowerShell.
 * To sh, the backslash escapes a quote and `#>` starts a comment. To PowerShell, all of sh's part is a comment.
 *
 * The hook starts wherever the agent's last `cd` led, which may be outside the project or in somebody else's.
 * So both parts first go back to where the conversation began.
 */
export function hookCommand(event: EventName): string {
  const goBack =
    "if ($PWD.ProviderPath -ne $env:CLAUDE_PROJECT_DIR) { Set-Location -LiteralPath $env:CLAUDE_PROJECT_DIR }";
  const powerShell = `$env:${HOST_VARIABLE} = 'claude'; ${goBack}; ${powerShellScript(event)}`;
  return `'true' -eq "\\" <# "; ${shScript(event)} #> > $null; ${powerShell}`;
}

/** Git Bash starts the PowerShell shim, which knows where Windows keeps Deno. */
function shScript(event: EventName): string {
  return [
    `export ${OWN_SIGN}; cd "\${CLAUDE_PROJECT_DIR:-.}"`,
    `r=sh s=${SH_SHIM}`,
    `[ "$OS" != Windows_NT ] || r='powershell.exe -NoProfile -ExecutionPolicy Bypass -File' s=${PS_SHIM}`,
    `d=$PWD; while [ -n "$d" ] && [ ! -f "$d/$s" ]; do d=\${d%/*}; done`,
    `grep -qs '^# ${END_OF_SHIM}' "$d/$s" && $r "$d/$s" ${event} 2>/dev/null || printf '%s\\n' '${MANUAL_MODE}'`,
    "exit 0",
  ].join("; ");
}
