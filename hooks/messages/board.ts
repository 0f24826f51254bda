import { board } from "./ru/board.ts";

export type BoardCatalog = typeof board;

/** The sentences of the board. They stand apart from `t`, so that no event loads them. */
export const b: BoardCatalog = board;
