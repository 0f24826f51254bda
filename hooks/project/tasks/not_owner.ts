import { t } from "../../messages/mod.ts";
import { Refusal } from "../refusal.ts";

/** For a caller to whom `isOwn` has said no, so the task has an owner. */
export function notOwner({ id, owner }: { id: string; owner: string | undefined }): Refusal {
  return new Refusal("not-owner", t.tasks.notOwner(id, owner!));
}
