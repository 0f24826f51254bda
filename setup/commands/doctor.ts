import { diagnose } from "../../hooks/doctor/diagnose.ts";
import { t } from "../../hooks/messages/mod.ts";
import { defineCommand } from "../command.ts";
import { locateRoot } from "../locate_root.ts";

export default defineCommand({
  about: () => t.doctor.about,
  signature: { positionals: { dir: "required" } },
  async run({ dir }, { cwd }) {
    const { root, folder } = await locateRoot(dir, cwd);
    return await diagnose(root, folder);
  },
});
