import { setupMessages } from "../../hooks/messages/setup.ts";
import { VERSION } from "../../hooks/version.ts";
import { starterFiles } from "../build.ts";
import { CHECKOUT } from "../checkout.ts";
import { defineCommand } from "../command.ts";
import { packTarball } from "../dist/pack_tarball.ts";
import { zipFiles } from "../dist/zip_files.ts";
import { STARTERS } from "../editions.ts";
import { resolveFolder } from "../place.ts";

export default defineCommand({
  about: () => setupMessages().dist.about,
  signature: { positionals: { dir: "optional" } },
  async run({ dir }, { cwd }) {
    const folder = await resolveFolder(dir ?? `${CHECKOUT}/dist`, cwd);
    await Deno.mkdir(folder, { recursive: true });
    const files: string[] = [];
    for (const starter of STARTERS) {
      const name = `tfw-${starter.name}-${starter.language}-${VERSION}.zip`;
      await Deno.writeFile(`${folder}/${name}`, zipFiles(await starterFiles(starter)));
      files.push(name);
    }
    files.push(await packTarball(folder));
    return { text: setupMessages().dist.done(folder, files), json: { folder, files } };
  },
});
