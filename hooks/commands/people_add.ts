import { t } from "../messages/mod.ts";
import { PEOPLE } from "../project/layout.ts";
import { checkHandle, renderProfile } from "../project/people/profile.ts";
import { oneLine } from "../project/records/user_text.ts";
import { Refusal } from "../project/refusal.ts";
import { defineCommand } from "./context.ts";
import { lines } from "./views.ts";

export default defineCommand({
  about: () => t.commands.about.peopleAdd,
  signature: { positionals: { handle: "required" }, options: { name: "required", automation: "flag" } },
  storesText: true,
  run({ handle, name, automation }, context) {
    checkHandle(handle);
    return context.write(undefined, async ({ profiles }, writer) => {
      const existing = profiles.find((profile) => profile.handle === handle);
      if (existing !== undefined) throw new Refusal("profile-exists", t.people.exists(handle, existing.name));
      const profile = { handle, name: oneLine(name), automation };
      const path = `${PEOPLE}/${handle}.md`;
      await writer.create(path, renderProfile(profile));
      const joinsOthers = !automation && profiles.some((other) => !other.automation);
      return {
        text: lines(t.people.added(handle, path), joinsOthers && t.people.nowSeveral(handle)),
        json: { ...profile, path },
      };
    });
  },
});
