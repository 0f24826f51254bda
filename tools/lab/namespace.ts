// Codex runs only where it can reach nothing but the scripted model: in a network namespace with loopback alone.

import { runProcess } from "../../hooks/lib/process/run_process.ts";
import { isMissingProgram } from "../../hooks/lib/process/spawn.ts";

export const NO_NAMESPACE = "it needs Linux with `unshare`, `ip` (iproute2) and permission to make a network namespace";

export function isOffline(): boolean {
  return Deno.build.os === "linux" && Deno.networkInterfaces().every(({ name }) => name === "lo");
}

/** The words to put before a command to run it offline, or `undefined` when this machine cannot. */
export function offlinePrefix(): Promise<string[] | undefined> {
  return namespacePrefix("--net", 'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up');
}

/** The same for a command that finds `folder` empty and in memory. What it writes there is gone when it ends. */
export function inMemoryPrefix(folder: string): Promise<string[] | undefined> {
  return namespacePrefix("--mount", 'mount -t tmpfs tmpfs "$0"', folder);
}

/** `script` prepares the namespace, with `value` as its `$0`. */
async function namespacePrefix(kind: string, script: string, value: string = "sh"): Promise<string[] | undefined> {
  if (Deno.build.os !== "linux") return undefined;
  const setUp = [kind, "sh", "-c", `${script} && exec "$@"`, value];
  // Other users pose as root only for the script: Codex's sandbox needs a folder in /tmp for each real user ID.
  const args = Deno.uid() === 0
    ? setUp
    : ["--map-root-user", ...setUp, "unshare", `--map-user=${Deno.uid()}`, `--map-group=${Deno.gid()}`];
  try {
    const { code } = await runProcess("unshare", [...args, "true"]);
    return code === 0 ? ["unshare", ...args] : undefined;
  } catch (error) {
    if (isMissingProgram(error)) return undefined;
    throw error;
  }
}
