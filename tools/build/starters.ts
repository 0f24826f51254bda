import { ROOT_MARKER, ROOT_MARKER_TEXT } from "../../hooks/hosts/codex/root_marker.ts";
import { Disk } from "../../hooks/lib/disk/disk.ts";
import { isWithin, realPath } from "../../hooks/lib/disk/paths.ts";
import { BUNDLE, CODEX, LOCK_FILE, MANIFEST_FILE, PS_SHORTCUT } from "../../hooks/project/layout.ts";
import { renderManifest } from "../../hooks/project/manifest.ts";
import { withWriter } from "../../hooks/project/with_writer.ts";
import { CHECKOUT } from "../../setup/checkout.ts";
import { createLock } from "../../setup/install/carry_out.ts";
import type { Starter } from "../../setup/release/editions.ts";
import { type Files, hashFiles, loadRelease, wordingsOf } from "../../setup/release/release.ts";
import { renderLaunchers } from "../../shims/launchers.ts";
import { renderShims } from "../../shims/render_shims.ts";

/** The generated files that Git tracks. */
export async function committedFiles(starter: Starter): Promise<Files> {
  const { [PS_SHORTCUT]: _inBundle, ...shims } = await renderShims(starter);
  return { ...shims, ...renderLaunchers(starter.language), [ROOT_MARKER]: ROOT_MARKER_TEXT };
}

/** What `install` makes of an empty folder. */
export async function starterFiles(starter: Starter): Promise<Files> {
  const { documents, program } = await loadRelease(starter);
  if (!starter.hasHooks) return documents;
  const manifest = renderManifest({
    edition: starter.name,
    language: starter.language,
    program: await hashFiles(program),
    documents: await hashFiles(documents),
    blocks: {},
    wordings: await wordingsOf(documents),
  });
  return { ...documents, ...await committedFiles(starter), ...program, [MANIFEST_FILE]: manifest };
}

/** Completes an edition's `.codex/`, so that a plain copy of its folder is a project. */
export async function buildEdition(starter: Starter): Promise<void> {
  const { [LOCK_FILE]: _lock, ...files } = await starterFiles(starter);
  const disk = new Disk(await realPath(`${CHECKOUT}/${starter.folder}`));
  await createLock(disk);
  await withWriter(disk.root, async (writer) => {
    for (const [path, text] of Object.entries(files)) {
      const isGenerated = isWithin(CODEX, path) || path in renderLaunchers(starter.language);
      if (isGenerated && new TextDecoder().decode(await disk.readBytes(path)) !== text) {
        await writer.write(path, text);
      }
    }
    for (const { name } of await disk.list(BUNDLE)) {
      if (!(`${BUNDLE}/${name}` in files)) await writer.remove(`${BUNDLE}/${name}`);
    }
  });
}
