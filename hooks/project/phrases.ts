import { isFromPackage, setupCommand, tfw } from "./command_line.ts";

export function newTask(): string {
  return tfw`task new "Название" --goal "желаемый результат" --criterion "критерий" --step "шаг"`;
}

/** Where a set-up command is typed, after a verb. The package's `tfw` works anywhere. */
export function inCheckout(): string {
  return isFromPackage() ? "" : " в папке TFW";
}

/** The end of a sentence that advises updating the project. */
export function runUpdate(root: string): string {
  return `выполните${inCheckout()}: ${setupCommand("update", root)}`;
}

/** What a sentence may say of a task. */
export interface NamedTask {
  id: string;
  path: string;
  status: string;
}

// The lengths of lists, for both languages. In a catalog, they would make English load the Russian text.
/** Further held writes are named when the write is repeated. */
export const HOLDS_SHOWN = 10;
/** More would crowd the other lines out of the summary. */
export const MISMATCHES_SHOWN = 6;
