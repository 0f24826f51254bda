import * as valibot from "valibot";
import type { Workspace } from "../project/workspace.ts";
import { SETTINGS_FILE } from "./layout.ts";
import { PLAN_SETTINGS } from "./plan/settings.ts";
import { atLeast, readYaml, text } from "./read_yaml.ts";

const patterns = valibot.nullish(valibot.array(text), []);

/** The optional `tfw.yaml` in the root, with each default. Only commands read it. */
const SETTINGS = valibot.strictObject({
  checks: valibot.nullish(valibot.strictObject({ timeout_seconds: valibot.optional(atLeast(1), 300) }), {}),
  git: valibot.nullish(
    valibot.strictObject({
      timeout_seconds: valibot.optional(atLeast(1), 300),
      allow_unscanned: valibot.nullish(valibot.array(valibot.string()), []),
    }),
    {},
  ),
  // A first failure never blocks a card, so the cap starts at two.
  review: valibot.nullish(valibot.strictObject({ max_cycles: valibot.optional(atLeast(2), 3) }), {}),
  plans: valibot.nullish(PLAN_SETTINGS, {}),
  quick_fix: valibot.nullish(
    valibot.strictObject({
      max_characters: valibot.optional(atLeast(0), 40),
      max_lines: valibot.optional(atLeast(1), 3),
      check: valibot.nullish(text),
      paths: valibot.nullish(
        valibot.strictObject({ api: patterns, data: patterns, security: patterns, dependencies: patterns }),
        {},
      ),
    }),
    {},
  ),
});

export type Settings = valibot.InferOutput<typeof SETTINGS>;

export async function readSettings({ disk }: Workspace): Promise<Settings> {
  return readYaml(SETTINGS_FILE, (await disk.readText(SETTINGS_FILE))?.text ?? "", SETTINGS).value;
}
