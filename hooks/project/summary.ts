import { t } from "../messages/mod.ts";
import type { Overview } from "./overview.ts";
import { oneLine } from "./records/user_text.ts";
import { maskSecrets } from "./risk/mask_secrets.ts";
import { nextStep, openCriteria } from "./tasks/trace.ts";
import type { Workspace } from "./workspace.ts";

export interface SummaryLine {
  text: string;
  /** A command or an ID, which is useless when cut. Default: false. */
  whole?: boolean;
}

/** The state of the project in a few lines, vital ones first. */
export async function summaryLines(workspace: Workspace, overview: Overview): Promise<SummaryLine[]> {
  const { actor, project, gaps } = workspace;
  const { active, offered, counts, mismatches } = overview;
  const say = t.events.summary;
  const trace = active?.trace;
  const lines: (string | SummaryLine | false | undefined)[] = [
    actor.name === undefined ? say.unknownActor : say.actor(actor.name),
    { text: say.active(active?.path), whole: true },
    trace?.goal && say.goal(trace.goal),
    trace && say.criteria(openCriteria(trace)),
    trace && say.next(nextStep(trace)),
    ...await gaps.attempt(async () => await project.extension?.summarize(workspace, overview)) ?? [],
    offered.length > 0 && say.offered(offered.map(({ id }) => id).reverse()),
    say.projectGoal(project.goal),
    { text: say.counts(counts), whole: true },
    mismatches.length > 0 && say.mismatches(mismatches),
    gaps.describe(),
  ];
  return lines.flatMap((line) => !line ? [] : typeof line === "string" ? { text: line } : line);
}

/** Joins lines into at most `limit` bytes of UTF-8, with secrets masked. Only the longest are cut, and none is dropped. */
export async function fitLines(lines: readonly SummaryLine[], limit: number): Promise<string> {
  const encoder = new TextEncoder();
  const size = (text: string): number => encoder.encode(text).length;
  // Masking comes first, because the start of a secret that was cut would no longer be recognised.
  const texts = await Promise.all(lines.map(async ({ text }) => oneLine(await maskSecrets(text))));
  const turn = (i: number): number => lines[i]!.whole ? 0 : size(texts[i]!);
  const order = texts.map((_, i) => i).sort((a, b) => turn(a) - turn(b));
  let room = limit - (texts.length - 1);
  order.forEach((i, done) => {
    const share = Math.floor(lines[i]!.whole ? room / 2 : room / (order.length - done));
    if (size(texts[i]!) > share) {
      texts[i] = `${
        texts[i]!.slice(0, encoder.encodeInto(texts[i]!, new Uint8Array(Math.max(0, share - size("…")))).read)
      }…`;
    }
    room -= size(texts[i]!);
  });
  return texts.join("\n");
}
