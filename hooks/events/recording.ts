// The events that write records. They stand apart from `in_project.ts`, so that a session's start does not load their code.
export { forbidWriting } from "../lib/disk/writer.ts";
export { default as preCompact } from "./pre_compact.ts";
export { default as stop } from "./stop.ts";
