// One run of a scenario: its project, its people's homes, its sessions and its variables.
import { utimesSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { dirname, relative, resolve } from "pathe";
import { run, TestProject, uuidAt, WINDOWS } from "../support/project.ts";
import { encode } from "./content.ts";
import { POWERSHELL } from "./forms.ts";
import type { Content, Scenario, Task } from "./schema.ts";
import { SECRETS } from "./secrets.ts";
import { buildTask } from "./trace.ts";

const EDITIONS = { none: null, light: "01-light", assisted: "02-assisted", verified: "03-verified" };
/** What Deno and PowerShell keep for themselves in a home folder. */
const CACHES = /\/homes?(\/[^/]+)?\/(\.cache|\.local|\.config|Library|AppData)$/;
/** Longer than a tick of the clock that stamps files. */
const TICK_MS = 20;

export interface Caller {
  session?: string | null;
  home?: string;
  cwd?: string;
  env?: Record<string, string | null>;
}

export class Stage extends TestProject {
  turn = uuidAt();
  readonly variables: Record<string, unknown> = { root: this.root, deno: Deno.execPath(), secret: SECRETS };
  readonly #sessions = new Map<string, string>();

  constructor({ root, edition, lang }: Pick<Scenario, "root" | "edition" | "lang">) {
    super({ name: root, edition: EDITIONS[edition] && (lang === "en" ? "en/" : "") + EDITIONS[edition] });
    Deno.mkdirSync(`${this.sandbox}/bin`);
    if (POWERSHELL && !WINDOWS) Deno.symlinkSync(POWERSHELL, `${this.sandbox}/bin/powershell.exe`);
  }

  sessionId(name: string) {
    if (!this.#sessions.has(name)) this.#sessions.set(name, uuidAt());
    return this.#sessions.get(name)!;
  }

  /** Fills in `{{name.field}}` in every string and key. */
  fill<T>(value: T): T {
    if (typeof value === "string") return value.replace(/\{\{([\w.-]+)\}\}/g, (_, name) => this.#lookUp(name)) as T;
    if (Array.isArray(value)) return value.map((item) => this.fill(item)) as T;
    if (typeof value !== "object" || value === null) return value;
    return Object.fromEntries(Object.entries(value).map((entry) => this.fill(entry))) as T;
  }

  #lookUp(name: string) {
    const [first, ...rest] = name.split(".");
    if (first === "session") return this.sessionId(rest.join("."));
    const value = rest.reduce((found, key) => Object(found)[key], this.variables[first!]);
    if (value === undefined || typeof value === "object") throw new Error(`no such variable: {{${name}}}`);
    return String(value);
  }

  /** A path is relative to the root; `~/` is the default home, and `~boris/` another. */
  locate(path: string) {
    const located = resolve(this.root, path.replace(/^~(\w*)\//, (_, who) => `${this.#homeOf(who)}/`));
    if (!`${located}/`.startsWith(`${this.sandbox}/`)) throw new Error(`outside the test's folder: ${path}`);
    return located;
  }

  #homeOf(who: string | undefined) {
    return who ? `${this.sandbox}/homes/${who}` : this.home;
  }

  put(files: Record<string, Content>) {
    for (const [path, content] of Object.entries(files)) {
      const target = this.locate(path);
      Deno.mkdirSync(path.endsWith("/") ? target : dirname(target), { recursive: true });
      if (typeof content === "object" && "link" in content) Deno.symlinkSync(this.locate(content.link), target);
      else if (!path.endsWith("/")) Deno.writeFileSync(target, encode(content));
    }
  }

  addTasks(tasks: Record<string, Task>) {
    for (const [name, unfilled] of Object.entries(tasks)) {
      const task = this.fill(unfilled);
      for (let copy = task.copies ?? 1; copy > 0; copy--) {
        const built = buildTask(
          copy > 1 ? `${name}-${copy}` : name,
          task,
          task.session && this.sessionId(task.session),
        );
        this.variables[name] = built;
        if (task.written === false) continue;
        this.put({ [built.trace]: { text: built.text, encoding: task.encoding, eol: task.eol, nfd: task.nfd } });
        for (const [path, content] of Object.entries(built.files)) this.put({ [`${built.path}/${path}`]: content });
      }
    }
  }

  /** Begins a turn; after a day, everything written so far is 25 hours older. */
  async next(what: "turn" | "day") {
    for (const [path, bytes] of what === "day" ? this.tree() : []) {
      if (typeof bytes === "string" && bytes !== "folder") continue;
      const earlier = new Date(Deno.statSync(this.locate(path)).mtime!.getTime() - 25 * 3_600_000);
      utimesSync(this.locate(path), earlier, earlier);
    }
    await sleep(TICK_MS);
    this.turn = uuidAt();
    await sleep(TICK_MS);
  }

  /** Everything in the project, beside it and in the homes, by its path from the root. */
  tree(folder = this.sandbox, found = new Map<string, Uint8Array | "folder" | "special">()) {
    for (const entry of Deno.readDirSync(folder)) {
      const path = `${folder}/${entry.name}`;
      if (CACHES.test(path)) continue;
      const name = relative(this.root, path) || ".";
      found.set(name, entry.isDirectory ? "folder" : entry.isFile ? Deno.readFileSync(path) : "special");
      if (entry.isDirectory) this.tree(path, found);
    }
    return found;
  }

  prepareFor({ home }: Caller) {
    Deno.mkdirSync(this.#homeOf(home), { recursive: true });
  }

  spawn([program, ...args]: string[], { home, cwd = ".", env }: Caller, stdin: string | Uint8Array) {
    const variables = Object.entries({
      ...this.env(),
      ...!WINDOWS && { PATH: `${this.sandbox}/bin:${Deno.env.get("PATH")}` },
      HOME: this.#homeOf(home),
      USERPROFILE: this.#homeOf(home),
      ...env,
    }).filter((entry): entry is [string, string] => entry[1] !== null);
    return run(program!, args, { cwd: this.locate(cwd), env: Object.fromEntries(variables), clearEnv: true }, stdin);
  }
}
