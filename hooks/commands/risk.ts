import { UsageError } from "../cli/command.ts";
import { readInput } from "../cli/stdio.ts";
import { t } from "../messages/mod.ts";
import { MAX_TEXT_BYTES } from "../project/disk/disk.ts";
import { decodeText } from "../project/disk/encoding.ts";
import { Refusal } from "../project/refusal.ts";
import { findSecrets } from "../project/risk/find_secrets.ts";
import { nameSecrets } from "../project/risk/name_secrets.ts";
import { defineCommand } from "./context.ts";

export default defineCommand({
  about: () => t.commands.about.risk,
  signature: {},
  async run() {
    if (Deno.stdin.isTerminal()) throw new UsageError(t.commands.riskNeedsInput);
    const bytes = await readInput(MAX_TEXT_BYTES);
    if (bytes.length > MAX_TEXT_BYTES) throw new Refusal("too-large", t.commands.riskTooLarge);
    const text = decodeText(bytes)?.text;
    if (text === undefined) throw new Refusal("not-text", t.commands.riskNotText);
    const secrets = (await findSecrets(text)).map(({ kind, line }) => ({ kind, line }));
    return {
      text: t.commands.riskVerdict(nameSecrets(secrets)),
      json: { ok: secrets.length === 0, secrets },
      failed: secrets.length > 0,
    };
  },
});
