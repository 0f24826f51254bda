import { t } from "../../messages/mod.ts";
import { isShared } from "../layout.ts";
import { findSecrets, type Secret } from "../risk/find_secrets.ts";
import type { Write } from "./write.ts";

/** Why a write would put a secret in shared memory, if it would. One that is already there does not stop other edits. */
export async function secretRefusal(write: Write, more?: readonly string[]): Promise<string | undefined> {
  const { path, before, after, added, other } = write;
  if (write.action === "remove" || !isShared(path, more)) return undefined;
  const isMovedWithin = other !== undefined && isShared(other, more);
  const text = isMovedWithin ? added : after ?? added;
  const found = text ? await findSecrets(text) : [];
  if (found.length === 0) return undefined;
  const old = new Set(before === undefined ? [] : valuesOf(before, await findSecrets(before)));
  const values = valuesOf(text!, found);
  const places = found.filter((_, i) => !old.has(values[i]!)).map(({ kind, line }) => ({
    kind: t.risk.kinds[kind],
    line,
  }));
  return places.length === 0 ? undefined : t.guard.secret(path, places);
}

/** Whether a write takes a secret out of a file, which anybody may do anywhere. An edit in place gets the benefit of the doubt. */
export async function removesSecret({ action, before, after, inPlace, other }: Write): Promise<boolean> {
  const isGone = action === "remove" && other === undefined;
  if (before === undefined || (after === undefined && !isGone && !inPlace)) return false;
  const held = (await findSecrets(before)).length;
  return held > 0 && (after === undefined || (await findSecrets(after)).length < held);
}

function valuesOf(text: string, secrets: readonly Secret[]): string[] {
  return secrets.map(({ start, end }) => text.slice(start, end));
}
