import type { VerifiedCatalog } from "../../verified.ts";
import { board } from "./board.ts";
import { cards } from "./cards.ts";
import { checks } from "./checks.ts";
import { context } from "./context.ts";
import { evidence } from "./evidence.ts";
import { git } from "./git.ts";
import { goals } from "./goals.ts";
import { next } from "./next.ts";
import { planCheck } from "./plan_check.ts";
import { planContract } from "./plan_contract.ts";
import { planRun } from "./plan_run.ts";
import { plans } from "./plans.ts";
import { quickFix } from "./quick_fix.ts";
import { reconcile } from "./reconcile.ts";
import { requirements } from "./requirements.ts";
import { reviews } from "./reviews.ts";
import { session } from "./session.ts";
import { yaml } from "./yaml.ts";

export const verified: VerifiedCatalog = {
  board,
  cards,
  checks,
  context,
  evidence,
  git,
  goals,
  next,
  planCheck,
  planContract,
  planRun,
  plans,
  quickFix,
  reconcile,
  requirements,
  reviews,
  session,
  yaml,
};
