import { ru } from "./ru/mod.ts";

export type Language = "ru" | "en";

/** Every sentence that a user or the agent reads. The Russian catalog defines the shape. */
export type Catalog = typeof ru;

/** The language of messages and of new records. */
export const language: Language = "ru";

/** The catalog of that language. Look a message up when it is needed, not when a module loads. */
export const t: Catalog = ru;
