import type { Workspace } from "../../project/workspace.ts";
import { type Card, cardOf } from "./card.ts";

/** Every card of the project, closed ones too. It is for commands: no hook has the time. */
export async function allCards({ tasks }: Workspace): Promise<Card[]> {
  return (await tasks.readAll(await tasks.folders())).flatMap((task) => cardOf(task) ?? []);
}
