import { isEventName } from "./codex/event_name.ts";
import { runEvent } from "./events/run_event.ts";
import { readInvocation } from "./invocation.ts";
import { useLanguage } from "./messages/mod.ts";

const invocation = readInvocation();
const [name] = invocation.args;
await useLanguage(invocation.language);

// Exiting explicitly abandons any read that is still stuck.
if (isEventName(name)) {
  await runEvent(name, invocation);
  Deno.exit(0);
} else {
  const { runCommand } = await import("./commands/run_command.ts");
  Deno.exit(await runCommand(invocation));
}
