import { diagnose } from "../doctor/diagnose.ts";
import { spellCommandsFrom } from "../messages/command_line.ts";
import { t } from "../messages/mod.ts";
import { realPath } from "../project/disk/real_path.ts";
import { defineCommand } from "./context.ts";

export default defineCommand({
  about: () => t.doctor.about,
  signature: {},
  async run(_, { invocation, project }) {
    // The shim knows where the root should be, even when the marker there is broken.
    const root = await realPath(invocation.installedAt ?? (await project).root);
    const cwd = await realPath(invocation.cwd);
    spellCommandsFrom(root, cwd);
    return await diagnose(root, cwd);
  },
});
