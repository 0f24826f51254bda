import { t } from "../../messages/mod.ts";
import { isKept, readDecision } from "../knowledge/decision.ts";
import { aboutTask, type TaskCheck } from "./finding.ts";

/** A finished task names its candidates, or says why there is nothing to keep. */
export const knowledgeDecided: TaskCheck = async (task, workspace) => {
  if (task.trace === undefined || task.status !== "done") return [];
  const decision = readDecision(task.trace.knowledge ?? "");
  if (decision.kind !== "candidates") {
    const isDecided = decision.kind === "declined" && decision.hasReason;
    return isDecided ? [] : [aboutTask(task, "no-knowledge-decision", t.checks.noDecision(task))];
  }
  const kept = await Promise.all(decision.ids.map((id) => isKept(workspace, id)));
  const lost = decision.ids.filter((_, i) => !kept[i]);
  return lost.length > 0 ? [aboutTask(task, "missing-candidate", t.checks.lostCandidate(task, lost), lost)] : [];
};
