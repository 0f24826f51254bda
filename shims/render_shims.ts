import { dirname, relative } from "pathe";
import { OPENERS } from "../hooks/board/open_browser.ts";
import { EVENT_NAMES } from "../hooks/events/host.ts";
import { renderHooksJson } from "../hooks/hosts/codex/hooks_json.ts";
import { asciiJson } from "../hooks/lib/json.ts";
import type { Language } from "../hooks/lib/language.ts";
import { shellWord } from "../hooks/project/command_line.ts";
import {
  BUNDLE,
  DEVICE_FILE,
  END_OF_SHIM,
  HOOKS_FILE,
  LOCK_FILE,
  PS_SHIM,
  PS_SHORTCUT,
  SH_SHIM,
} from "../hooks/project/layout.ts";
import type { Edition } from "../hooks/project/root/marker.ts";
import { DENO_PLACES } from "./deno_places.ts";
import { shims as en } from "./messages.en.ts";
import { shims as ru } from "./messages.ts";

/** No project file or network can change what Deno runs. */
const FLAGS: readonly string[] = [
  "--quiet",
  "--no-config",
  "--no-lock",
  "--no-npm",
  "--no-remote",
  "--v8-flags=" + [
    // V8 caches only the code that it compiles at the start.
    "--no-lazy",
    // Otherwise each regular expression is compiled twice.
    "--no-regexp-tier-up",
    // Most events then need no garbage collection, and no event needs 120 MB.
    "--min-semi-space-size=8",
    "--max-semi-space-size=8",
    "--heap-growing-percent=30",
  ].join(),
];

/** Everything gets these, and permission to write in the root. */
const PERMISSIONS: readonly string[] = ["--allow-read", "--allow-env"];

/** The commands that need more. */
const GRANTS: Readonly<Record<string, readonly string[]>> = {
  trust: ["--allow-run"],
  doctor: ["--allow-run"],
  welcome: ["--allow-run"],
  board: [
    "--allow-net=127.0.0.1",
    `--allow-run=${Object.values(OPENERS).join(",")}`,
    // It reads the whole project, so garbage is collected anyway, and doing that sooner saves up to 20 MB.
    "--v8-flags=--min-semi-space-size=2,--max-semi-space-size=2",
  ],
};

/** These end before V8's slower compilers have paid for themselves. */
const SHORT_RUNS: typeof GRANTS = {
  SessionStart: ["--no-prompt", "--v8-flags=--max-opt=1"],
  search: ["--no-prompt", "--v8-flags=--max-opt=2"],
};

const VERIFIED_GRANTS: typeof GRANTS = {
  run: ["--allow-run"],
  verify: ["--allow-run"],
  card: ["--allow-run"],
  // `task new --start` runs the checks.
  task: ["--allow-run"],
  plan: ["--allow-run", "--allow-net"],
  git: ["--allow-run"],
  "quick-fix": ["--allow-run"],
};

/** The hook's command looks for this exact line. With no line break after it, a CRLF checkout cannot add a CR. */
const UNBROKEN_END = `# ${END_OF_SHIM}`;

export const LOCK_TEXT = "TFW locks this file while it writes to the project. Keep it: it never changes.\n";

/** The files that connect Codex to the bundle, by their paths in a project. */
export async function renderShims(
  { language, edition }: { language: Language; edition: Edition },
): Promise<Record<string, string>> {
  const messages = { ru, en }[language];
  const grants = Object.entries({ ...GRANTS, ...SHORT_RUNS, ...edition === "Verified" && VERIFIED_GRANTS });
  const common = {
    MAIN: `${BUNDLE}/main.js`,
    DEVICE_FILE,
    LANGUAGE: language,
    LAST_LINE: `# ${END_OF_SHIM}`,
    NO_DENO_JSON: asciiJson({ systemMessage: messages.noDeno }),
    NO_BUNDLE_JSON: asciiJson({ systemMessage: messages.noBundle }),
  };
  const psPaths = {
    PATH: psPath(DENO_PLACES.posix, ":"),
    WINDOWS_PATH: psPath(DENO_PLACES.windows, ";").replaceAll("/", "\\"),
  };
  return {
    [HOOKS_FILE]: renderHooksJson(),
    [LOCK_FILE]: LOCK_TEXT,
    [SH_SHIM]: await fill("tfw-hook.sh.in", {
      ...common,
      EVENTS: EVENT_NAMES.join(" | "),
      NO_DENO_TEXT: messages.noDeno,
      NO_BUNDLE_TEXT: messages.noBundle,
      DENO_PLACES: DENO_PLACES.posix.map((place) => `"${place}"`).join(" \\\n    "),
      GRANTS: grants.map(([name, flags]) => `  ${name}) extra=${shellWord(flags.join(" "), false)} ;;`).join("\n"),
      FLAGS: FLAGS.join(" "),
      PERMISSIONS: PERMISSIONS.join(" "),
    }) + UNBROKEN_END,
    [PS_SHIM]: await fill("tfw-hook.ps1.in", {
      ...common,
      ...psPaths,
      EVENTS: psList(EVENT_NAMES),
      GET_DENO_JSON: asciiJson({ systemMessage: messages.getDeno }),
      MAIN_FROM_SHIM: relative(dirname(PS_SHIM), common.MAIN),
      GRANTS: grants.map(([name, flags]) => `  '${name}' { $extra = ${psList(flags)} }`).join("\n"),
      FLAGS: psList(FLAGS),
      PERMISSIONS: psList(PERMISSIONS),
    }),
    [PS_SHORTCUT]: await fill("shortcut.ps1.in", {
      ...common,
      ...psPaths,
      WORDS: psList([...FLAGS, ...PERMISSIONS], " "),
    }),
  };
}

function psList(words: readonly string[], separator: string = ", "): string {
  return words.map((word) => `'${word}'`).join(separator);
}

/** A PowerShell expression for PATH followed by the folders of these places. */
function psPath(places: readonly string[], delimiter: string): string {
  const folders = ["$PATH", ...places.map(dirname)].join(delimiter);
  const variables = [...new Set(folders.match(/\$\w+/g))];
  const format = folders.replace(/\$\w+/g, (variable) => `{${variables.indexOf(variable)}}`);
  return `'${format}' -f ${variables.join(", ").replaceAll("$", () => "$env:")}`;
}

async function fill(template: string, values: Readonly<Record<string, string>>): Promise<string> {
  const text = await Deno.readTextFile(new URL(template, import.meta.url));
  return text.replace(/@([A-Z_]+)@/g, (_, name: string) => {
    const value = values[name];
    if (value === undefined) throw new Error(`Cannot fill ${template}: no value for "${name}"`);
    return value;
  });
}
