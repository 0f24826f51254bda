import { findSecrets } from "./find_secrets.ts";

/** Replaces each secret's value with `***`. A text too long to scan is replaced whole. */
export async function maskSecrets(text: string): Promise<string> {
  let masked = "";
  let position = 0;
  for (const { start, end } of await findSecrets(text)) {
    masked += `${text.slice(position, start)}***`;
    position = end;
  }
  return masked + text.slice(position);
}
