import { t } from "../messages/mod.ts";
import { requireAuthor } from "../project/people/actor.ts";
import { readBinding, writeBinding } from "../project/people/device.ts";
import { AUTOMATION } from "../project/people/profile.ts";
import { Refusal } from "../project/refusal.ts";
import { defineCommand } from "./context.ts";
import { lines } from "./views.ts";

export default defineCommand({
  about: () => t.commands.about.whoami,
  signature: { positionals: { handle: "optional" } },
  async run({ handle }, context) {
    if (handle === undefined) {
      const { actor } = await context.read();
      return actor.name === undefined
        ? { text: actor.problem, json: { actor: null, source: null } }
        : { text: t.people.youAre(actor.name, actor.source), json: { actor: actor.name, source: actor.source } };
    }

    const { actor, project } = await context.read(handle);
    const name = requireAuthor(actor);
    if (name.startsWith(AUTOMATION)) throw new Refusal("automation", t.people.automationIsDeclared(name));
    if (await readBinding(project.root) !== name) await writeBinding(project.root, name);
    const now = (await context.read()).actor;
    return {
      text: lines(
        t.people.bound(name),
        now.name !== undefined && now.name !== name && t.people.overridden(now.name, now.source),
      ),
      json: { actor: name, source: "device" },
    };
  },
});
