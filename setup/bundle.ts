import { BUNDLE } from "../hooks/project/layout.ts";
import { licenceNotices } from "./licences.ts";
import { runDeno } from "./run_deno.ts";

const ENTRY = "hooks/main.ts";

/** `hooks/` and its libraries as JavaScript files by their paths in a project, split so that an event loads only what it uses. */
export async function bundleHooks(): Promise<Record<string, string>> {
  const folder = await Deno.makeTempDir({ prefix: "tfw-bundle-" });
  try {
    await runDeno([
      "bundle",
      "--quiet",
      "--platform=browser",
      "--minify",
      "--code-splitting",
      "--outdir",
      folder,
      ENTRY,
    ]);
    await Deno.writeTextFile(`${folder}/LICENSES.txt`, await licenceNotices(ENTRY));
    const names = (await Array.fromAsync(Deno.readDir(folder), ({ name }) => name)).sort();
    return Object.fromEntries(
      await Promise.all(names.map(async (name) => [`${BUNDLE}/${name}`, await Deno.readTextFile(`${folder}/${name}`)])),
    );
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
}
