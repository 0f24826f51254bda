import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import process from "node:process";

const { platform, arch, env } = process;

/**
 * The native program in the package that npm's `deno` brings for this system. That package's own command
 * starts a second Node, and the copy that its install script makes is absent where scripts are blocked.
 */
export function findDeno() {
  if (env.TFW_DENO) return env.TFW_DENO;
  const native = `@deno/${platform}-${arch}${platform === "linux" ? "-glibc" : ""}`;
  try {
    const wrapper = createRequire(import.meta.url).resolve("deno/package.json");
    const folder = dirname(createRequire(wrapper).resolve(`${native}/package.json`));
    return [join(folder, platform === "win32" ? "deno.exe" : "deno")].find(existsSync);
  } catch (error) {
    if (error.code === "MODULE_NOT_FOUND") return undefined;
    throw error;
  }
}
