import type { Answer } from "../codex/answer.ts";
import type { Payload } from "../codex/payload.ts";
import type { Invocation } from "../invocation.ts";

export type Handler = (payload: Payload, invocation: Invocation) => Promise<Answer>;

/** Checking stops at this time after the process started, which leaves a moment to save what was found. */
export const CHECK_DEADLINE_MS = 2000;
