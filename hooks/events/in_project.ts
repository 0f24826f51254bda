// What an event loads lazily, apart from the guard, goes through this module or `recording.ts`, so that it reads few files.
export { maskStrings } from "../lib/cli/output.ts";
export { default as sessionStart, subagentStart } from "./session_start.ts";
