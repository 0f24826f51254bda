// A small card whose check fails until one file is mended. No hook fires unless a test says so.
import assert from "node:assert/strict";
import { Desk, INTENT, RUN } from "./desk.ts";

export const CHECK = ["--check", "sh tests/sum.sh"];

/** A project whose test fails until `sum.txt` is mended, and needs `lib.txt` whole. */
export function broken() {
  const desk = new Desk();
  desk.inProcess = true;
  desk.write("tests/sum.sh", "grep -q 4 sum.txt && grep -q whole lib.txt\n");
  desk.write("sum.txt", "2 + 2\nis 5\n");
  desk.write("lib.txt", "whole\n");
  // An edit of the same size, within two seconds and at a whole second, would pass for a sync client's rounding.
  desk.age();
  return desk;
}

export async function start(desk: Desk, ...more: string[]) {
  return (await desk.newTask("Сумма", RUN, "--start", ...more.includes("--check") ? [] : CHECK, ...more)).id;
}

export async function mended(desk: Desk, ...more: string[]) {
  const id = await start(desk, ...more);
  desk.write("sum.txt", "2 + 2\nis 4\n");
  return id;
}

export const changesIn = async (desk: Desk, id: string) =>
  (await desk.do("card", "brief", id)).changes.map(({ kind, path }) => `${kind} ${path}`);
export const codeOf = async (desk: Desk, ...args: string[]) => (await desk.answer(args)).error?.code;
export const reporting = (report: object, options = INTENT) => ({ ...options, stdin: JSON.stringify(report) });

/** What a hook sees of a script that `thread` runs, followed by what the script does. */
export async function scripted(desk: Desk, thread: string, path: string, text: string) {
  const call = { agent_id: thread, tool_name: "Bash", tool_input: { command: `python3 edit.py ${path}` } };
  assert.deepEqual(await desk.event("PreToolUse", call, RUN), {});
  desk.write(path, text);
}
