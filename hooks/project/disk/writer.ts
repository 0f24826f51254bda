import { dirname } from "pathe";
import { t } from "../../messages/mod.ts";
import { Refusal } from "../refusal.ts";
import { isAbsent } from "./disk.ts";
import { encodeText, UTF8 } from "./encoding.ts";
import { TEMP_PREFIX } from "./litter.ts";
import { pathFrom, realPath } from "./real_path.ts";

export type Content = string | Uint8Array;
export type WriteFailure = "outside" | "exists" | "denied" | "full" | "busy" | "failed";

/** A sync client or a virus scanner holds a file for a moment, and Windows then refuses to rename it. */
const RENAME_PAUSES_MS: readonly number[] = [20, 50, 100, 200, 400];

export class WriteError extends Refusal {
  override name = "WriteError";

  constructor(readonly path: string, readonly failure: WriteFailure, options?: ErrorOptions) {
    super("write-failed", t.disk.unwritable(path, failure), options);
  }
}

/**
 * The one module that changes a project. A file or folder appears whole or not at all, and only inside the root:
 * Deno's own permission follows a link out of it. Records are written under the lock: see `withWriter`.
 */
export class Writer {
  /** `root` is a real path. */
  constructor(readonly root: string) {}

  /** Creates or replaces a file. */
  write(path: string, content: Content): Promise<void> {
    return this.#publish(path, async (temp, target) => {
      await writeDurably(temp, content, (await statIfPresent(target))?.mode ?? undefined);
    });
  }

  /** Creates a file, and never replaces one. */
  create(path: string, content: Content): Promise<void> {
    return this.#publish(path, async (temp, target) => {
      await mustBeFree(target);
      await writeDurably(temp, content);
    });
  }

  /** Creates a folder together with its files, which are given by their paths inside it. */
  createFolder(path: string, files: Readonly<Record<string, Content>>): Promise<void> {
    return this.#publish(path, async (temp, target) => {
      await mustBeFree(target);
      for (const [name, content] of Object.entries(files)) {
        await Deno.mkdir(dirname(`${temp}/${name}`), { recursive: true });
        await writeDurably(`${temp}/${name}`, content);
      }
    });
  }

  /** Creates an empty file unless it exists. Needs no lock. */
  touch(path: string): Promise<void> {
    return this.#change(path, async (target) => {
      if (await statIfPresent(target) === undefined) {
        await Deno.writeFile(target, new Uint8Array(), { createNew: true });
      }
    });
  }

  /** Renames a file or folder, and never replaces one. */
  move(from: string, to: string): Promise<void> {
    return this.#change(from, (source) =>
      this.#change(to, async (target) => {
        await mustBeFree(target);
        await Deno.mkdir(dirname(target), { recursive: true });
        await rename(source, target);
      }));
  }

  /** Removes a file, a link or an empty folder, if it is there. */
  remove(path: string): Promise<void> {
    const name = path.slice(path.lastIndexOf("/") + 1);
    return this.#change(path.slice(0, -name.length), (folder) => removeIfPresent(`${folder}/${name}`));
  }

  /** Builds the new thing under a temporary name beside its target, then renames it into place. */
  #publish(path: string, build: (temp: string, target: string) => Promise<void>): Promise<void> {
    return this.#change(path, async (target) => {
      const folder = dirname(target);
      await Deno.mkdir(folder, { recursive: true });
      await sweep(folder);
      const temp = `${folder}/${TEMP_PREFIX}${crypto.randomUUID().slice(0, 8)}`;
      try {
        await build(temp, target);
        await rename(temp, target);
      } catch (error) {
        await removeIfPresent(temp, { recursive: true });
        throw error;
      }
    });
  }

  async #change(path: string, change: (target: string) => Promise<void>): Promise<void> {
    try {
      const target = await realPath(`${this.root}/${path}`);
      if (pathFrom(this.root, target) === undefined || target.split("/").includes("..")) {
        throw new WriteError(path, "outside");
      }
      await change(target);
    } catch (error) {
      throw error instanceof Refusal ? error : new WriteError(path, failureOf(error), { cause: error });
    }
  }
}

export function failureOf(error: unknown): WriteFailure {
  const { AlreadyExists, Busy, NotCapable, PermissionDenied } = Deno.errors;
  const message = error instanceof Error ? error.message : "";
  if (error instanceof AlreadyExists) return "exists";
  if (error instanceof Busy || /os error 3[23]\)/.test(message)) return "busy";
  if (error instanceof PermissionDenied || error instanceof NotCapable || /read-only/i.test(message)) return "denied";
  return /no space|not enough space|quota|too large/i.test(message) ? "full" : "failed";
}

async function writeDurably(path: string, content: Content, mode?: number): Promise<void> {
  const bytes = typeof content === "string" ? encodeText(content, UTF8) : content;
  using file = await Deno.open(path, { write: true, createNew: true });
  for (let written = 0; written < bytes.length;) written += await file.write(bytes.subarray(written));
  await file.syncData();
  if (mode !== undefined && Deno.build.os !== "windows" && (await file.stat()).mode !== mode) {
    await Deno.chmod(path, mode & 0o7777);
  }
}

async function rename(from: string, to: string): Promise<void> {
  for (const pause of RENAME_PAUSES_MS) {
    try {
      return await Deno.rename(from, to);
    } catch (error) {
      if (!["busy", "denied"].includes(failureOf(error))) throw error;
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
  }
  await Deno.rename(from, to);
}

/** Removes what a killed writer left. Under the lock, no live writer has a temporary file. */
async function sweep(folder: string): Promise<void> {
  for await (const { name } of Deno.readDir(folder)) {
    if (name.startsWith(TEMP_PREFIX)) await removeIfPresent(`${folder}/${name}`, { recursive: true });
  }
}

async function mustBeFree(path: string): Promise<void> {
  if (await statIfPresent(path) !== undefined) throw new Deno.errors.AlreadyExists(path);
}

async function statIfPresent(path: string): Promise<Deno.FileInfo | undefined> {
  try {
    return await Deno.lstat(path);
  } catch (error) {
    if (isAbsent(error)) return undefined;
    throw error;
  }
}

async function removeIfPresent(path: string, options?: Deno.RemoveOptions): Promise<void> {
  try {
    await Deno.remove(path, options);
  } catch (error) {
    if (!isAbsent(error)) throw error;
  }
}
