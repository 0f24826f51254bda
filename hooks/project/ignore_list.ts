import type { Disk } from "../lib/disk/disk.ts";
import { isLitter } from "../lib/disk/litter.ts";
import { isWithin } from "../lib/disk/paths.ts";
import { agentFolders } from "./agent_folders.ts";
import type { Gaps } from "./gaps.ts";
import {
  CLAUDE,
  CLAUDE_LOCAL_SETTINGS,
  CLAUDE_WORKTREES,
  CODEX,
  GIT_IGNORE_FILE,
  HISTORY,
  IGNORE_FILE,
  isShared,
} from "./layout.ts";

/** Whether TFW leaves a path alone. A folder's path ends in a slash. */
export type IgnoreList = (path: string) => boolean;

/**
 * Litter, the agents' own files, the history, and what `.tfwignore` and the root's `.gitignore` list.
 * Git's list does not reach the records, in `shared` folders too: a project may well keep them out of its repository.
 */
export async function readIgnoreList(disk: Disk, gaps: Gaps, shared?: readonly string[]): Promise<IgnoreList> {
  const read = async (path: string, tidy: (line: string) => string): Promise<IgnoreList | undefined> => {
    const file = await gaps.attempt(() => disk.readText(path));
    if (file === undefined) return undefined;
    const { default: ignore } = await import("ignore");
    const rules = ignore({ allowRelativePaths: true }).add(file.text.normalize("NFC").split(/\r\n|\r|\n/).map(tidy));
    return (path) => path !== "" && rules.ignores(path.normalize("NFC"));
  };
  const [own, gits, folders] = await Promise.all([
    read(IGNORE_FILE, tidyPattern),
    read(GIT_IGNORE_FILE, (line) => line),
    agentFolders({ disk, gaps }),
  ]);
  const hidden = [CODEX, HISTORY, ...folders.includes(CLAUDE) ? [CLAUDE_LOCAL_SETTINGS, CLAUDE_WORKTREES] : []];
  return (path) =>
    (path[0] === "." && hidden.some((place) => isWithin(place, path))) || isLitter(path) || own?.(path) === true ||
    (gits !== undefined && !isShared(path, shared) && gits(path));
}

/** People on Windows type `drafts\old`; a backslash before punctuation stays an escape. */
export function tidyPattern(line: string): string {
  return line.trim().replace(/\\(?![#!\[\]? ])/g, "/").replace(/^(!?)\.\//, "$1/");
}
