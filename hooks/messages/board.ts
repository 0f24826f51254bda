import { language } from "./mod.ts";
import { board } from "./ru/board.ts";

export type BoardCatalog = typeof board;

/** The sentences of the board. They stand apart from `t`, which every event loads. */
export let b: BoardCatalog = board;

/** Brings `b` to the current language. */
export async function loadBoardMessages(): Promise<void> {
  b = language === "en" ? (await import("./en/mod.ts")).board : board;
}
