import { EVENT_NAMES } from "../codex/event_name.ts";
import { intactEvents } from "../codex/own_entries.ts";
import { rehearse } from "../codex/rehearse.ts";
import { CHECK_DEADLINE_MS } from "../events/handler.ts";
import { t } from "../messages/mod.ts";
import { Disk } from "../project/disk/disk.ts";
import { changedInstalledFiles } from "../project/installation.ts";
import { type Diagnosis, ok, problem, skipped, warning } from "./diagnosis.ts";

/** File locks are the newest thing that TFW asks of Deno. */
export function checkDeno(): Diagnosis {
  return "tryLock" in Deno.FsFile.prototype
    ? ok("deno", t.doctor.deno(Deno.version.deno, Deno.execPath()))
    : problem("deno", t.doctor.oldDeno(Deno.version.deno));
}

export async function checkFiles(root: string): Promise<Diagnosis> {
  const changed = await changedInstalledFiles(new Disk(root));
  return changed.length === 0
    ? ok("files", t.doctor.filesIntact)
    : problem("files", t.doctor.filesChanged(changed, root));
}

export async function checkEntries(root: string): Promise<Diagnosis> {
  const intact = await intactEvents(new Disk(root));
  const changed = EVENT_NAMES.filter((event) => !intact.includes(event));
  return changed.length === 0
    ? ok("entries", t.doctor.entriesIntact)
    : problem("entries", t.doctor.entriesChanged(changed, root));
}

/** One at a time, so that each time is its own. A command that is not TFW's is never run. */
export async function runHooks(root: string): Promise<Diagnosis[]> {
  const intact = await intactEvents(new Disk(root));
  const diagnoses: Diagnosis[] = [];
  let reason = "";
  for (const event of EVENT_NAMES) {
    if (!intact.includes(event)) {
      diagnoses.push(skipped("hook-run", t.doctor.hookSkipped(event)));
      continue;
    }
    const { ms, failure } = await rehearse(event, root);
    // In manual mode a tool call is met with silence, and the events before it have given the reason.
    reason = failure || reason;
    const diagnosis = failure !== undefined
      ? problem("hook-run", t.doctor.hookFailed(event, reason, root))
      : ms > CHECK_DEADLINE_MS
      ? warning("hook-run", t.doctor.hookSlow(event, ms))
      : ok("hook-run", t.doctor.hookRan(event, ms));
    diagnoses.push({ ...diagnosis, event, ms });
  }
  return diagnoses;
}
