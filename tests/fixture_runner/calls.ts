// Fires an event or runs a command, and checks its answer.
import assert from "node:assert/strict";
import * as v from "valibot";
import { CHECKOUT } from "../../setup/checkout.ts";
import { runDeno } from "../../setup/run_deno.ts";
import { uuidAt } from "../support/project.ts";
import { encode } from "./content.ts";
import { checkJson, checkText } from "./expectations.ts";
import { type Form, hookCommand, shimCommand } from "./forms.ts";
import type { Step, TextRule } from "./schema.ts";
import { leaksIn } from "./secrets.ts";
import type { Stage } from "./stage.ts";

export type HookStep = Extract<Step, { event: string } | { patch: string } | { shell: string }>;
export type CommandStep = Extract<Step, { tfw: unknown } | { deno: unknown }>;

const said = v.pipe(v.string(), v.nonEmpty());
const specific = (event: string, entries: v.ObjectEntries) =>
  v.optional(v.strictObject({ hookEventName: v.literal(event), ...entries }));

/** What Codex sends beside the common fields, and the only fields that it accepts back beside `systemMessage`. */
const PROTOCOL: Record<string, { sends: object; accepts: v.ObjectEntries }> = {
  SessionStart: {
    sends: { source: "startup", turn_id: undefined },
    accepts: { hookSpecificOutput: specific("SessionStart", { additionalContext: said }) },
  },
  PreCompact: { sends: { trigger: "auto", permission_mode: undefined }, accepts: {} },
  Stop: {
    sends: { stop_hook_active: false, last_assistant_message: "Готово." },
    accepts: { decision: v.optional(v.literal("block")), reason: v.optional(said) },
  },
  PreToolUse: {
    sends: { tool_use_id: "call_1" },
    accepts: {
      hookSpecificOutput: specific("PreToolUse", {
        permissionDecision: v.literal("deny"),
        permissionDecisionReason: said,
      }),
    },
  },
};

export async function fireEvent(stage: Stage, form: Form, step: HookStep) {
  const event = "event" in step ? step.event : "PreToolUse";
  const payload = {
    session_id: step.session === null ? undefined : stage.sessionId(step.session ?? "main"),
    turn_id: stage.turn,
    transcript_path: null,
    cwd: stage.locate(step.cwd ?? "."),
    hook_event_name: event,
    permission_mode: "default",
    ...PROTOCOL[event]!.sends,
    ...step.subagent && { turn_id: uuidAt(), agent_id: uuidAt() },
    ..."continued" in step && { stop_hook_active: step.continued },
    ..."shell" in step && { tool_name: "Bash", tool_input: { command: step.shell } },
    ..."patch" in step && {
      tool_name: "apply_patch",
      tool_input: { command: `*** Begin Patch\n${step.patch.trimEnd()}\n*** End Patch` },
    },
    ...step.payload,
  };
  const hook = JSON.parse(stage.read(".codex/hooks.json")).hooks[event].at(-1).hooks[0];
  const stdin = "stdin" in step ? encode(step.stdin!) : JSON.stringify(payload);
  const { code, stdout, stderr } = await stage.spawn(hookCommand(form, hook), step, stdin);
  assert.equal(code, 0, `an event must exit 0: ${stderr}`);
  assert.match(stdout, /^(\{[ -~]*\}\r?\n)?$/, `an event must print nothing or one line of ASCII JSON: ${stdout}`);

  const answer = JSON.parse(stdout || "{}");
  v.parse(v.strictObject({ systemMessage: v.optional(said), ...PROTOCOL[event]!.accepts }), answer);
  assert.equal("decision" in answer, "reason" in answer, "a continuation needs both its fields");
  assert.deepEqual(leaksIn(JSON.stringify(answer)), [], "a secret was printed");
  const channels = {
    deny: answer.hookSpecificOutput?.permissionDecisionReason,
    continue: answer.reason,
    context: answer.hookSpecificOutput?.additionalContext,
    notice: answer.systemMessage,
  };
  for (const [name, text] of Object.entries(channels)) {
    const rule = (step.expect as Record<string, TextRule>)[name];
    const claim = `expected ${rule ? "a" : "no"} "${name}", but the answer is ${JSON.stringify(channels, null, 2)}`;
    assert.ok((text === undefined) === (rule === undefined), claim);
    if (rule) checkText(name, text, rule);
  }
}

export async function runCommand(stage: Stage, form: Form, step: CommandStep) {
  const { exit = 0, json, ...streams } = step.expect ?? {};
  const wantsJson = json !== undefined || step.save !== undefined;
  const words = "tfw" in step ? step.tfw : step.deno;
  const args = [...words, ...wantsJson && !words.includes("--json") ? ["--json"] : []];
  const env = { CODEX_SESSION_ID: step.session === null ? null : stage.sessionId(step.session ?? "main"), ...step.env };
  const [command, own] = "tfw" in step ? [shimCommand(form, stage.root, args), {}] : await setupTask(stage, args);
  const result = await stage.spawn(command, { ...step, env: { ...own, ...env } }, encode(step.stdin ?? ""));
  const output = result.stdout + result.stderr;
  assert.deepEqual(leaksIn(output), [], "a secret was printed");
  assert.equal(result.code, exit, `exit ${result.code} instead of ${exit}:\n${output}`);
  for (const name of ["stdout", "stderr"] as const) if (streams[name]) checkText(name, result[name], streams[name]);
  if (step.save !== undefined) stage.variables[step.save] = JSON.parse(result.stdout);
  if (json === undefined) return;
  try {
    checkJson(JSON.parse(result.stdout), json);
  } catch (cause) {
    throw new Error(`${(cause as Error).message} is not as expected in:\n${output}`, { cause });
  }
}

/** `deno task …` of the checkout. It gets the real cache, so that nothing is downloaded. */
async function setupTask(stage: Stage, args: string[]): Promise<[string[], Record<string, string | null>]> {
  const { denoDir } = JSON.parse(await runDeno(["info", "--json"]));
  const scratch = `${stage.home}/.cache`;
  Deno.mkdirSync(scratch, { recursive: true });
  return [
    [Deno.execPath(), "task", "--quiet", "--config", `${CHECKOUT}/deno.json`, ...args],
    { DENO_DIR: denoDir, INIT_CWD: null, LOCALAPPDATA: `${stage.home}/AppData`, TMPDIR: scratch },
  ];
}

/** Splits at spaces; double quotes keep words together. */
export function splitWords(line: string) {
  return [...line.matchAll(/"([^"]*)"|\S+/g)].map(([word, quoted]) => quoted ?? word);
}
