import { cli } from "./cli.ts";
import { codex } from "./codex.ts";
import { disk } from "./disk.ts";
import { risk } from "./risk.ts";
import { root } from "./root.ts";

export const ru = { cli, codex, disk, risk, root };
