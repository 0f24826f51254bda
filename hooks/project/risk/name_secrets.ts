import { t } from "../../messages/mod.ts";
import type { Secret } from "./secret.ts";

/** Secrets as a message lists them: each kind in words, with its line. */
export function nameSecrets(secrets: readonly Pick<Secret, "kind" | "line">[]): { kind: string; line: number }[] {
  return secrets.map(({ kind, line }) => ({ kind: t.risk.kinds[kind], line }));
}
