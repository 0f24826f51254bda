import { type DecodedText, readAsText } from "./encoding.ts";
import { Pace } from "./pace.ts";
import { hasDeadline, isOutOfTime, timed } from "./time_limit.ts";
import { Unreadable } from "./unreadable.ts";

/** The largest file that is read as text. A long record is a few tens of kilobytes. */
export const MAX_TEXT_BYTES = 4 * 1024 * 1024;
/** Parsing Markdown costs time and memory for each line, so a small file of very many lines is refused too. */
const MAX_MARKDOWN_LINES = 100_000;
/** Some file systems keep a file this small beside its name, where it takes no blocks. */
const INLINE_BYTES = 4096;
const LARGE_BYTES = 64 * 1024;

export interface FileFacts {
  isDirectory: boolean;
  size: number;
  /** In milliseconds since the epoch. */
  modified: number;
  /** When its content or its attributes changed, to the second. Unlike `modified`, a program cannot set it back. */
  touched: number;
  /** A cloud drive lists the file, and would have to download it. */
  isPlaceholder: boolean;
  isExecutable: boolean;
}

export interface TextFile extends DecodedText {
  modified: number;
}

/**
 * Reads below one folder, within the current time limit. What is absent gives `undefined` or nothing;
 * what is there but cannot be read throws {@link Unreadable}.
 */
export class Disk {
  /** The paths that timed out once. They are not waited for again. */
  readonly #stuck = new Set<string>();
  readonly #pace = new Pace();
  #listings: Map<string, Deno.DirEntry[]> | undefined;

  constructor(readonly root: string) {}

  /** Whether the storage has proved slow, as a network drive is. */
  get isRemote(): boolean {
    return this.#pace.isRemote;
  }

  absolute(path: string): string {
    return path === "" || this.root.endsWith("/") ? this.root + path : `${this.root}/${path}`;
  }

  async stat(path: string): Promise<FileFacts | undefined> {
    const info = await this.#attempt(path, Deno.stat, Deno.statSync);
    return info && factsOf(info);
  }

  /**
   * {@link stat} for a few paths with no wait between them, which halves the cost of dating a large folder.
   * Gives `undefined` when the disk is not quick or any path needs more care: then ask for each on its own.
   */
  statAtOnce(paths: readonly string[]): FileFacts[] | undefined {
    if (!this.#pace.isQuick || isOutOfTime()) return undefined;
    try {
      return this.#pace.measure(() => paths.map((path) => factsOf(Deno.statSync(this.absolute(path)))));
    } catch {
      return undefined;
    }
  }

  async exists(path: string): Promise<boolean> {
    return await this.stat(path) !== undefined;
  }

  /** A folder's entries by name, in an order that is the same on every system. */
  async list(path: string): Promise<readonly Deno.DirEntry[]> {
    return (await this.listUnsorted(path)).toSorted((a, b) => a.name < b.name ? -1 : 1);
  }

  /** The names of a folder's files, in the same order. Sorting names alone costs a fraction of sorting entries. */
  async fileNames(path: string): Promise<string[]> {
    const names: string[] = [];
    for (const entry of await this.listUnsorted(path)) if (!entry.isDirectory) names.push(entry.name);
    return names.sort();
  }

  /** Runs `work`, which must write nothing, and lets it list a folder again for free. */
  async keepingListings<T>(work: () => Promise<T>): Promise<T> {
    this.#listings = new Map();
    try {
      return await work();
    } finally {
      this.#listings = undefined;
    }
  }

  async listUnsorted(path: string): Promise<readonly Deno.DirEntry[]> {
    const entries = this.#listings?.get(path) ?? await this.#attempt(
      path,
      (folder) => Array.fromAsync(Deno.readDir(folder)),
      (folder) => [...Deno.readDirSync(folder)],
    ) ?? [];
    this.#listings?.set(path, entries);
    return entries;
  }

  readBytes(path: string): Promise<Uint8Array<ArrayBuffer> | undefined> {
    return this.#attempt(path, (file) => Deno.readFile(file));
  }

  /** Like {@link readBytes}. Looking at a file first lets a command read it synchronously, at a third of the cost. */
  async readOneOfMany(path: string): Promise<Uint8Array<ArrayBuffer> | undefined> {
    const info = await this.#attempt(path, Deno.stat, Deno.statSync);
    return info && await this.#read(path, info);
  }

  /** Like {@link readBytes}, for a file that nobody asked for by name: it is never downloaded from the cloud. */
  async readLocal(path: string, maxBytes: number): Promise<Uint8Array<ArrayBuffer> | undefined> {
    const info = await this.#attempt(path, Deno.stat, Deno.statSync);
    if (!info?.isFile) return undefined;
    if (factsOf(info).isPlaceholder) throw new Unreadable(path, "in-cloud");
    if (info.size > maxBytes) throw new Unreadable(path, "large-document");
    return await this.#read(path, info);
  }

  async readText(path: string): Promise<TextFile | undefined> {
    const info = await this.#attempt(path, Deno.stat, Deno.statSync);
    if (info === undefined) return undefined;
    if (info.isDirectory || info.isCharDevice || info.isBlockDevice) throw new Unreadable(path, "failed");
    if (info.size > MAX_TEXT_BYTES) throw new Unreadable(path, "too-large");
    const bytes = await this.#read(path, info);
    if (bytes === undefined) return undefined;
    // Many large files may arrive at once, and parsing them takes time too.
    if (bytes.length > LARGE_BYTES && isOutOfTime()) throw new Unreadable(path, "deadline");
    const decoded = await readAsText(bytes);
    if (decoded === undefined) throw new Unreadable(path, "encoding");
    if (/\.md$/i.test(path) && hasTooManyLines(decoded.text)) throw new Unreadable(path, "too-long");
    return { text: decoded.text, encoding: decoded.encoding, bom: decoded.bom, modified: factsOf(info).modified };
  }

  #read(path: string, info: Deno.FileInfo): Promise<Uint8Array<ArrayBuffer> | undefined> {
    // Without a deadline, a file that is stored locally may be read synchronously. A cloud placeholder has no blocks.
    const isAtHand = !hasDeadline() && info.isFile && Boolean(info.blocks);
    return this.#attempt(path, (file) => Deno.readFile(file), isAtHand ? Deno.readFileSync : undefined);
  }

  /**
   * Runs one file operation. `synchronous` is used once the disk has proved quick, and no time limit can interrupt it.
   * So an event never reads content that way: a cloud drive may list a file at once and never deliver it.
   */
  async #attempt<T>(
    path: string,
    operation: (absolute: string) => Promise<T>,
    synchronous?: (absolute: string) => T,
  ): Promise<T | undefined> {
    if (this.#stuck.has(path)) throw new Unreadable(path, "stuck");
    try {
      if (synchronous && this.#pace.isQuick && !isOutOfTime()) {
        return this.#pace.measure(() => synchronous(this.absolute(path)));
      }
      return await this.#pace.watch(() => timed(path, () => operation(this.absolute(path))));
    } catch (error) {
      if (isAbsent(error)) return undefined;
      // Reading is allowed everywhere, so Deno refuses only what it takes for a share or a device.
      if (error instanceof Deno.errors.NotCapable) throw new Unreadable(path, "share", { cause: error });
      if (!(error instanceof Unreadable)) {
        throw new Unreadable(path, error instanceof Deno.errors.PermissionDenied ? "denied" : "failed", {
          cause: error,
        });
      }
      if (error.reason === "stuck") this.#stuck.add(path);
      throw error;
    }
  }
}

function factsOf({ isDirectory, size, mtime, ctime, blocks, mode }: Deno.FileInfo): FileFacts {
  return {
    isDirectory,
    size,
    modified: mtime?.getTime() ?? 0,
    touched: ctime?.getTime() ?? 0,
    isPlaceholder: blocks === 0 && size > INLINE_BYTES,
    isExecutable: ((mode ?? 0) & 0o100) !== 0,
  };
}

export function hasTooManyLines(text: string): boolean {
  if (text.length <= MAX_MARKDOWN_LINES) return false;
  return !text.matchAll(/\r\n?|\n/g).drop(MAX_MARKDOWN_LINES).next().done;
}

/** Whether an error says that no file has this name, or that none could have it. */
export function isAbsent(error: unknown): boolean {
  const { NotFound, NotADirectory, FilesystemLoop } = Deno.errors;
  if (error instanceof NotFound || error instanceof NotADirectory || error instanceof FilesystemLoop) return true;
  // A NUL in the name, a name that is too long, or (os error 123) one with a character that Windows forbids.
  return error instanceof Error && /NUL byte|name too long|os error 123\)/i.test(error.message);
}

const TEXT =
  /(?:^|\/)(?:\.[^./]+|\.env\.[^/]+|[^./]+)$|\.(?:md|markdown|txt|text|log|csv|tsv|json[lc]?|ndjson|ya?ml|toml|ini|cfg|conf|config|env|properties|xml|html?|eml|rst|tex|sql|pem|key|asc|sh|ps1|bat|cmd|py|ipynb|r|[cm]?[jt]sx?|go|java|cs|rb|php|rs|tf|http|bak)$/i;

/** Whether a file's name says that it may be text. Opening anything else could download a large result from the cloud. */
export function mayBeText(path: string): boolean {
  return TEXT.test(path);
}

/** Whether a file of this name is text for certain, so that bytes which do not decode are a fault and not binary data. */
export function mustBeText(path: string): boolean {
  return /\.(?:md|txt|csv)$/i.test(path);
}

/** A file's text, or `undefined` if it is absent or binary. An undecodable `.md`, `.txt` or `.csv` is {@link Unreadable}. */
export async function readIfText(disk: Disk, path: string): Promise<string | undefined> {
  if (!mayBeText(path)) return undefined;
  try {
    return (await disk.readText(path))?.text;
  } catch (error) {
    const isBinary = error instanceof Unreadable && error.reason === "encoding" && !mustBeText(path);
    if (isBinary) return undefined;
    throw error;
  }
}
