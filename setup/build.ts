import { Disk } from "../hooks/project/disk/disk.ts";
import { realPath } from "../hooks/project/disk/real_path.ts";
import { withWriter } from "../hooks/project/disk/with_writer.ts";
import { BUNDLE, LOCK_FILE } from "../hooks/project/layout.ts";
import { MANIFEST_FILE, renderManifest } from "../hooks/project/manifest.ts";
import { renderShims } from "../shims/render_shims.ts";
import { createLock } from "./carry_out.ts";
import { CHECKOUT } from "./checkout.ts";
import type { Starter } from "./editions.ts";
import { type Files, hashFiles, loadRelease } from "./release.ts";
import { CONFIG_FILE, SANDBOX_CONFIG } from "./sandbox_config.ts";

/** The generated files that Git tracks. */
export async function committedFiles(): Promise<Files> {
  return { ...await renderShims(), [CONFIG_FILE]: SANDBOX_CONFIG };
}

/** Completes an edition's `.codex/`, so that a plain copy of its folder is what `install` makes of an empty one. */
export async function buildEdition(starter: Starter): Promise<void> {
  const { documents, program } = await loadRelease(starter);
  const manifest = renderManifest({
    edition: starter.name,
    language: starter.language,
    program: await hashFiles(program),
    documents: await hashFiles(documents),
    blocks: {},
  });
  const { [LOCK_FILE]: _lock, ...committed } = await committedFiles();
  const files: Files = { ...committed, ...program, [MANIFEST_FILE]: manifest };
  const disk = new Disk(await realPath(`${CHECKOUT}/${starter.folder}`));
  await createLock(disk);
  await withWriter(disk.root, async (writer) => {
    for (const [path, text] of Object.entries(files)) {
      if (new TextDecoder().decode(await disk.readBytes(path)) !== text) await writer.write(path, text);
    }
    for (const { name } of await disk.list(BUNDLE)) {
      if (!(`${BUNDLE}/${name}` in files)) await writer.remove(`${BUNDLE}/${name}`);
    }
  });
}
