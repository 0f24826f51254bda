// Run by bin/find_program.mjs in a package that came from Git. Its argument is the folder to build the program in.
import { Progress } from "../../hooks/cli/progress.ts";
import { setupMessages } from "../../hooks/messages/setup.ts";
import { packProgram } from "./pack_program.ts";

using progress = new Progress();
progress.show(setupMessages().dist.firstRun);
await packProgram(await Deno.realPath(".") + `/${Deno.args[0]}`);
