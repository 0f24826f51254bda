import * as valibot from "valibot";
import { atLeast, text, word } from "../read_yaml.ts";
import { MODES } from "./risk.ts";

const { nullish, optional, strictObject } = valibot;

const EXECUTOR = strictObject({
  /** An OpenAI-compatible API, up to and including `/v1`. Without it, the executor is `codex exec`. */
  url: optional(valibot.pipe(valibot.string(), valibot.url(), valibot.regex(/^https?:\/\/[^@?#]+$/))),
  model: optional(text),
  /** The name of the environment variable that holds the key. */
  key_env: optional(valibot.pipe(valibot.string(), valibot.regex(/^[A-Za-z_]\w*$/))),
  timeout_seconds: optional(atLeast(1), 300),
  max_context_tokens: nullish(atLeast(1)),
  max_output_tokens: nullish(atLeast(1)),
  max_new_lines_per_step: nullish(atLeast(1)),
});

/** The `plans` section of `tfw.yaml`. */
export const PLAN_SETTINGS = strictObject({
  mode: optional(word(MODES), "interactive"),
  allowed_hosts: nullish(valibot.array(valibot.pipe(text, valibot.toLowerCase())), []),
  max_step_attempts: optional(atLeast(1), 3),
  max_task_attempts: optional(atLeast(1), 10),
  max_phase_attempts: optional(atLeast(1), 10),
  max_plan_attempts: optional(atLeast(1), 30),
  max_regenerations: optional(atLeast(0), 3),
  executor: nullish(EXECUTOR, {}),
});

export type PlanSettings = valibot.InferOutput<typeof PLAN_SETTINGS>;
export type ExecutorSettings = PlanSettings["executor"];
