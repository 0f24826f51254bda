/** How one file was changed. Hashes are of raw bytes, and `null` stands for no file. */
export interface FileChange {
  path: string;
  before: string | null;
  /** Unknown until a command has ended. */
  after?: string | null;
  permissions?: number;
  /** The earlier bytes are the file's first `head` bytes, then this file of the plan's folder, then its last `tail` bytes. */
  saved?: { file: string; head: number; tail: number };
}

/** What a step does to the project, with all that is needed to take it back. */
export interface Effect {
  changes: FileChange[];
  /** The folders that did not exist before it, deepest first. */
  folders: string[];
}
