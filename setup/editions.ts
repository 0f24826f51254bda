import { oneOf } from "../hooks/cli/parse_arguments.ts";
import type { Language } from "../hooks/messages/mod.ts";
import type { Disk } from "../hooks/project/disk/disk.ts";
import { PROJECT_FILE } from "../hooks/project/layout.ts";
import { readManifest } from "../hooks/project/manifest.ts";
import { type Edition, readMarker } from "../hooks/project/marker.ts";
import { hasLightContract } from "../hooks/project/other_contract.ts";

export interface Starter {
  /** As `--edition` and the manifest spell it. */
  name: string;
  language: Language;
  /** The value of its marker. */
  edition: Edition;
  /** In the checkout. */
  folder: string;
  hasHooks: boolean;
}

export const ASSISTED: Starter = {
  name: "assisted",
  language: "ru",
  edition: "Assisted",
  folder: "editions/02-assisted",
  hasHooks: true,
};

/** One row for each edition in each language. */
export const STARTERS: readonly Starter[] = [
  { name: "light", language: "ru", edition: "Light", folder: "editions/01-light", hasHooks: false },
  ASSISTED,
  { name: "verified", language: "ru", edition: "Verified", folder: "editions/03-verified", hasHooks: true },
];

/** The starter that a folder was made from: by its manifest, unless the marker has moved on or the manifest is lost. */
export async function starterOf(disk: Disk): Promise<Starter | undefined> {
  const manifest = await readManifest(disk);
  const marker = readMarker((await disk.readText(PROJECT_FILE))?.text ?? "");
  const isVerified = marker.state === "present" && marker.edition === "Verified";
  if (typeof manifest === "object" && !isVerified) {
    return STARTERS.find(({ name, language }) => name === manifest.edition && language === manifest.language);
  }
  if (marker.state === "present") {
    return STARTERS.find(({ edition, language }) => edition === marker.edition && language === marker.language);
  }
  return await hasLightContract(disk) ? STARTERS.find(({ edition }) => edition === "Light") : undefined;
}

/** The starter that `--edition` names. */
export function starterNamed(typed: string): Starter {
  const name = oneOf("--edition", typed, [...new Set(STARTERS.map(({ name }) => name))]);
  return STARTERS.find((starter) => starter.name === name)!;
}
