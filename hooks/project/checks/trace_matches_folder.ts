import { t } from "../../messages/mod.ts";
import { nameKey } from "../records/match_id.ts";
import { aboutTask, type Finding, type TaskCheck } from "./finding.ts";

/** A trace gives the status and the ID that its folder has. */
export const traceMatchesFolder: TaskCheck = (task) => {
  const { trace, id, path, status } = task;
  const findings: Finding[] = [];
  const written = trace?.record.value("status");
  if (written !== undefined && trace?.status !== status) {
    const wording = t.checks.statusDiffers({ id, path, written, folder: status });
    findings.push(aboutTask(task, "status-mismatch", wording, trace?.status ?? "unknown"));
  }
  if (trace?.id !== undefined && nameKey(trace.id) !== nameKey(id)) {
    findings.push(aboutTask(task, "id-mismatch", t.checks.idDiffers(path, trace.id)));
  }
  return findings;
};
