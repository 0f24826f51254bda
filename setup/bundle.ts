import { BUNDLE } from "../hooks/project/layout.ts";
import { CHECKOUT } from "./checkout.ts";

/** `hooks/` and its libraries as JavaScript files by their paths in a project, split so that an event loads only what it uses. */
export async function bundleHooks(): Promise<Record<string, string>> {
  const folder = await Deno.makeTempDir({ prefix: "tfw-bundle-" });
  try {
    const { success, stderr } = await new Deno.Command(Deno.execPath(), {
      args: [
        "bundle",
        "--quiet",
        "--platform=browser",
        "--minify",
        "--code-splitting",
        "--outdir",
        folder,
        "hooks/main.ts",
      ],
      cwd: CHECKOUT,
    }).output();
    if (!success) throw new Error(`Cannot bundle hooks/main.ts: ${new TextDecoder().decode(stderr)}`);
    const names = (await Array.fromAsync(Deno.readDir(folder), ({ name }) => name)).sort();
    return Object.fromEntries(
      await Promise.all(names.map(async (name) => [`${BUNDLE}/${name}`, await Deno.readTextFile(`${folder}/${name}`)])),
    );
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
}
