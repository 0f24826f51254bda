// `deno task schema`: writes the JSON Schema of a plan's draft into the Verified edition.
import { toJsonSchema } from "@valibot/to-json-schema";
import { DRAFT, PARTS } from "../hooks/verified/plan/check/draft.ts";
import { CHECKOUT } from "./checkout.ts";

export const PLAN_SCHEMA_FILE = `${CHECKOUT}/editions/03-verified/.agents/skills/plan/plan.schema.json`;

export function renderPlanSchema(): string {
  const schema = toJsonSchema(DRAFT, { typeMode: "input", errorMode: "ignore", definitions: PARTS });
  return `${JSON.stringify({ title: "TFW plan draft, format 1", ...schema }, null, 2)}\n`;
}

if (import.meta.main) await Deno.writeTextFile(PLAN_SCHEMA_FILE, renderPlanSchema());
