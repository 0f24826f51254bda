import { readPatch } from "../codex/patch.ts";
import { homeFolder } from "../project/people/device.ts";
import { readCommand } from "../project/shell/read_command.ts";
import type { Handler } from "./handler.ts";

/** Runs before every tool call, so a call that only reads is let through before the project is even opened. */
const preToolUse: Handler = async (payload, invocation) => {
  const { tool, cwd = invocation.cwd } = payload;
  if (tool === undefined) return {};
  const call = tool.kind === "patch"
    ? { changes: readPatch(tool.text, cwd), unsure: false }
    : readCommand(tool.text, { cwd, home: homeFolder(), windows: Deno.build.os === "windows" });
  if (call.changes.length === 0 && !call.unsure) return {};
  const { guardCall } = await import("./in_project.ts");
  return await guardCall(call, payload, invocation);
};

export default preToolUse;
