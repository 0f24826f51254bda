import type { Catalog } from "../mod.ts";
import { checks } from "./checks.ts";
import { cli } from "./cli.ts";
import { codex } from "./codex.ts";
import { commands } from "./commands.ts";
import { disk } from "./disk.ts";
import { doctor } from "./doctor.ts";
import { events } from "./events.ts";
import { guard } from "./guard.ts";
import { people } from "./people.ts";
import { risk } from "./risk.ts";
import { root } from "./root.ts";
import { tasks } from "./tasks.ts";
import { trust } from "./trust.ts";

// It rides along, because one more file in the bundle would cost more than these few sentences.
export { board } from "./board.ts";

export const en: Catalog = {
  checks,
  cli,
  codex,
  commands,
  disk,
  doctor,
  events,
  guard,
  people,
  risk,
  root,
  tasks,
  trust,
};
