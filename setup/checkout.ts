import { dirname } from "pathe";

/** The folder that holds TFW's own source. */
export const CHECKOUT: string = dirname(import.meta.dirname!);
