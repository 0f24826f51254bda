import type { Disk } from "../../hooks/lib/disk/disk.ts";
import { Refusal } from "../../hooks/lib/refusal.ts";
import { Gaps } from "../../hooks/project/gaps.ts";
import { BUNDLE, END_OF_SHIM, PS_SHIM, SH_SHIM } from "../../hooks/project/layout.ts";
import { type Hashes, hashText, type Manifest, readManifest } from "../../hooks/project/manifest.ts";
import { findBlock } from "../changeset/block.ts";
import { hashWording } from "../release/release.ts";
import { setupMessages } from "./messages.ts";

/** Marks the shims and titles of the earlier shell implementation. Today's shims, whole or half-synced, never contain it. */
export const EARLIER_NAME = "TFW Assisted";

/** What a folder says about the TFW that is in it now. */
export interface Installed {
  /** `undefined` when it is missing or damaged. Then only a text equal to this release's is known to be ours. */
  manifest: Manifest | undefined;
  /** Made by the earlier shell implementation, which kept its logic in the shims and recorded no hashes. */
  isEarlier: boolean;
  /** Whether any part of a program is there. */
  hasProgram: boolean;
}

export async function readInstalled(disk: Disk): Promise<Installed> {
  const manifest = await readManifest(disk);
  if (manifest === "newer") throw new Refusal("newer-project", setupMessages.refusals.newerProject);
  const found = await Promise.all([SH_SHIM, PS_SHIM].map((path) => disk.readBytes(path)));
  const shims = found.filter((bytes) => bytes !== undefined).map((bytes) => new TextDecoder().decode(bytes));
  const hasBundle = await disk.exists(BUNDLE);
  return {
    manifest: typeof manifest === "string" ? undefined : await allowingForFormatters(disk, manifest),
    isEarlier: !hasBundle && shims.some((shim) => shim.includes(EARLIER_NAME)) &&
      !shims.some((shim) => shim.includes(END_OF_SHIM)),
    hasProgram: hasBundle || shims.length > 0,
  };
}

/** A document that has only been reformatted is still ours, so it is given the hash that it has now. */
async function allowingForFormatters(disk: Disk, manifest: Manifest): Promise<Manifest> {
  const renew = async (hashes: Hashes, partOf: (text: string) => string | undefined): Promise<Hashes> =>
    Object.fromEntries(
      await Promise.all(
        Object.entries(hashes).map(async ([path, hash]) => {
          const text = partOf((await new Gaps().attempt(() => disk.readText(path)))?.text ?? "") ?? "";
          return [path, manifest.wordings?.includes(await hashWording(text)) ? await hashText(text) : hash];
        }),
      ),
    );
  return {
    ...manifest,
    documents: await renew(manifest.documents, (text) => text),
    blocks: await renew(manifest.blocks, (text) => findBlock(text)?.body),
  };
}
