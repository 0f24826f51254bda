// The ways in which Codex starts a command from hooks.json.
import { WINDOWS } from "../support/project.ts";

export type Form = "sh" | "cmd" | "powershell";
export const FORMS: readonly Form[] = ["sh", "cmd", "powershell"];

export function findProgram(name: string) {
  const { stdout } = new Deno.Command("sh", { args: ["-c", `command -v ${name}`] }).outputSync();
  return new TextDecoder().decode(stdout).trim() || undefined;
}

export const POWERSHELL = WINDOWS ? "powershell.exe" : findProgram("pwsh");

/** Whether this machine can run a form, and `TFW_FORMS` does not leave it out. In CI a missing `pwsh` fails. */
export function isRunnable(form: Form) {
  const chosen = Deno.env.get("TFW_FORMS")?.split(",") ?? FORMS;
  const unknown = chosen.find((name) => !FORMS.includes(name as Form));
  if (unknown !== undefined) throw new Error(`TFW_FORMS has "${unknown}"; the forms are ${FORMS.join(", ")}`);
  if (!chosen.includes(form)) return false;
  if (form === "sh") return !WINDOWS;
  if (!POWERSHELL && Deno.env.get("CI") === "true") throw new Error("CI must not skip PowerShell: install pwsh");
  return POWERSHELL !== undefined;
}

export function hookCommand(form: Form, hook: { command: string; commandWindows: string }): string[] {
  if (form === "sh") return ["/bin/bash", "-c", hook.command];
  if (form === "powershell") return [POWERSHELL!, "-NoProfile", "-Command", hook.commandWindows];
  // The string has nothing that cmd would interpret, so cmd hands on its words as they stand.
  const [program, ...words] = hook.commandWindows.split(" ");
  if (program !== "powershell.exe" || /["%|&<>^]/.test(hook.commandWindows)) throw new Error("cmd would change this");
  return [POWERSHELL!, ...words];
}

/** A command as the agent types it. */
export function shimCommand(form: Form, root: string, args: string[]): string[] {
  const shim = `${root}/.codex/hooks/tfw-hook`;
  if (form === "sh") return ["/bin/sh", `${shim}.sh`, ...args];
  const start = [POWERSHELL!, "-NoProfile", "-ExecutionPolicy", "Bypass"];
  if (form === "cmd") return [...start, "-File", `${shim}.ps1`, ...args];
  const quoted = [`${shim}.ps1`, ...args].map((word) => `'${word.replace(/['‘’‚‛]/g, "$&$&")}'`);
  return [...start, "-Command", `& ${quoted.join(" ")}; exit $LASTEXITCODE`];
}
