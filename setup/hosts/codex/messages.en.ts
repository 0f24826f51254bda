import type { codexSetupMessages } from "./messages.ts";

export const codexSetup: typeof codexSetupMessages = {
  notes: {
    newEntries: ".codex/hooks.json has new TFW hooks, which Codex will run after the trust command.",
    fastHooks:
      "The hooks will start faster on Windows. Their entries have changed, so each colleague must run trust again: until then, Codex silently skips TFW's checks on their computer.",
    otherEntries: (copy) =>
      `.codex/hooks.json had outdated or changed TFW entries. The permission you gave Codex does not cover the new ones, so each colleague must run trust again too. A copy of the file is at ${copy}.`,
    othersNeedTrust: (events) =>
      `Your own hooks (${
        events.join(", ")
      }) move within .codex/hooks.json, and Codex remembers a permission by its place in the file. ` +
      "Allow them again: run codex in the project's folder and type /hooks.",
    reEncoded: "Codex reads .codex/hooks.json only as UTF-8 without a BOM, so the file is converted to that.",
    sandboxRemoved:
      "TFW's sandbox lines are taken out of .codex/config.toml, because they overrode your own Codex settings. For the AI to keep records without asking, open the project's root, not a subfolder.",
    overridden:
      "Codex will read AGENTS.override.md instead of AGENTS.md and will not see TFW's rules. Move its text into AGENTS.md and delete it.",
    notUtf8: (encoding) =>
      `AGENTS.md is saved as ${encoding}, but Codex reads only UTF-8 and will not see TFW's rules. Save the file again as UTF-8.`,
    tooLong:
      "Codex reads only the first 32 KB of AGENTS.md, and TFW's rules do not fit in that. Shorten your text or move the TFW block to the top of the file.",
  },

  refusals: {
    malformed: (problem) =>
      `Nothing was changed: Codex will not be able to read .codex/hooks.json (${problem}). Fix or rename the file and try again.`,
    hooksProblems: {
      syntax: (line) => `a JSON error on line ${line}; comments and trailing commas are not allowed either`,
      repeated: (key) => `the key "${key}" appears twice`,
      shape: (key) =>
        key === undefined
          ? 'it must hold an object with the key "hooks"'
          : `the key "${key}" is unexpected or has a wrong value`,
    },
  },
};
