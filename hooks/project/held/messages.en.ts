import { tfw } from "../command_line.ts";
import { HOLDS_SHOWN } from "../phrases.ts";
import type { heldMessages } from "./messages.ts";

export const held: typeof heldMessages = {
  held: (holds) =>
    [
      "This write is held until the user agrees. Ask them and wait for the answer; do not decide for them.",
      ...holds.slice(0, HOLDS_SHOWN).map(({ id, question }) =>
        `${question}\nIf they agree: ${tfw`allow ${id} --reason "<their answer>"`}`
      ),
      "Then repeat the same write unchanged. If they refuse, do without it.",
    ].join("\n"),
  noSuchHold: "No held write can have this ID. Copy the whole ID from the refusal.",
  consentTitle: "Consent to a write",
  consent: (id, reason) => `The user allowed the held write ${id}. Reason: ${reason}`,
};
