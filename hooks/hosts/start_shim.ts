// The parts of a hook's command that every agent's entry has. Codex's trust is a hash of them, so they are frozen.
import type { EventName } from "../events/host.ts";
import { asciiJson } from "../lib/json.ts";
import { END_OF_SHIM, PS_SHIM, PS_SHORTCUT } from "../project/layout.ts";

export const MANUAL_MODE = asciiJson({
  systemMessage: "TFW: ручной режим (manual mode), tfw-hook is missing or damaged.",
});
export const WINDOWS_FALLBACK = `if ($LASTEXITCODE -ne 0) { '${
  MANUAL_MODE.replaceAll('"', "~")
}' -replace '~',[char]34 }`;

/**
 * Runs the shim in the PowerShell that reads this. It has nothing which cmd would interpret, and no cmdlet or type
 * name, because finding the first one takes as long as the hook does.
 *
 * PowerShell obeys the policy in the variable, although its manual says that editing it changes nothing.
 */
export function powerShellScript(event: EventName): string {
  const run = event === "PreToolUse" ? afterShortcut(nearestShim(event)) : nearestShim(event);
  return `$env:PSExecutionPolicyPreference = 'Bypass'; ${run}; exit 0`;
}

/**
 * Runs the nearest whole shim, from the current folder upwards. A PowerShell whose policy refuses it starts another
 * with `-ExecutionPolicy`, which is the documented way.
 */
function nearestShim(event: EventName): string {
  const test = `try { switch -CaseSensitive -File $shim { '# ${END_OF_SHIM}' { $whole = $true } } } catch {}`;
  const again = `powershell.exe -NoProfile -ExecutionPolicy Bypass -File $shim ${event}`;
  const refused = `catch { if ($_.CategoryInfo.Category -eq 'SecurityError') { ${again} } }`;
  const run = `if ($whole) { try { . $shim ${event} } ${refused}; break }`;
  return `foreach ($up in 0..15) { $shim = '../' * $up + '${PS_SHIM}'; ${test}; ${run} }; ${WINDOWS_FALLBACK}`;
}

/** Runs `script` only if the shortcut is not here, declines or fails. In a block, it is not even compiled until then. */
function afterShortcut(script: string): string {
  // Otherwise PowerShell would look for a missing shortcut or Deno in every installed module.
  const shortcut = `$PSModuleAutoLoadingPreference = 'None'; try { . ./${PS_SHORTCUT} } catch {}`;
  const otherwise = `if ($LASTEXITCODE -notlike '0') { . { $PSModuleAutoLoadingPreference = $null; ${script} } }`;
  // A profile may have left a 0 there.
  return `$LASTEXITCODE = 1; ${shortcut}; ${otherwise}`;
}
