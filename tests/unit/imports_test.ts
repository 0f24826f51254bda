// The layout of the source: which part may import which. Type imports and dynamic imports count.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "pathe";
import { CHECKOUT } from "../../setup/checkout.ts";

/** Each file's text, by its path in the checkout. */
type Sources = Record<string, string>;
type Import = [from: string, to: string];

/** A file may import its own layer and those before it. A folder's loose files come last. */
const HOOKS_LAYERS = [["lib"], ["project"], ["events", "commands", "board"], ["hosts", "verified"]];
/** `*` stands for the features, which are all the other folders. */
const VERIFIED_LAYERS = [["model"], ["*"], ["workflow"], ["dispatcher"], ["commands", "board"]];

const CATALOG = /messages(\.en)?\.ts$/;
const FOR_CATALOGS = /^hooks\/(lib\/(language\.ts|words)|project\/(command_line\.ts|phrases))/;
const EVENT_ENTRIES = [
  "hooks/main.ts",
  "hooks/events/pre_tool_use.ts",
  "hooks/events/guard_call.ts",
  "hooks/events/in_project.ts",
  "hooks/events/recording.ts",
  "hooks/verified/extension.ts",
];
const CHEAP_LIBRARIES = ["pathe", "p-map"];
const PRODUCT = /^(hooks|setup|shims|bin)\//;

function importsOf(sources: Sources): Import[] {
  return Object.entries(sources).flatMap(([path, text]) => {
    const specifiers = [...text.matchAll(/\b(?:from |import ?\(?\s*)"(\.\.?\/[^"]*)"/g)].map(([, found]) => found);
    return [...new Set(specifiers)].map((specifier): Import => [path, join(path, "..", specifier)]);
  });
}

/** The subfolder of `parent` that holds a file: `""` for a loose file, and `undefined` for a file elsewhere. */
function partOf(path: string, parent: string) {
  if (!path.startsWith(parent)) return undefined;
  const [first, ...rest] = path.slice(parent.length).split("/");
  return rest.length > 0 ? first : "";
}

/** Finds the imports for which `test` holds. */
function importsWhere(test: (from: string, to: string) => boolean) {
  return (sources: Sources) => importsOf(sources).filter((edge) => test(...edge)).map((edge) => edge.join(" -> "));
}

function upwardImports(parent: string, layers: string[][]) {
  const named = (part: string) => layers.findIndex((layer) => layer.includes(part));
  const level = (part: string) => part === "" ? layers.length : named(named(part) < 0 ? "*" : part);
  return importsWhere((from, to) => {
    const [source, target] = [partOf(from, parent), partOf(to, parent)];
    return source !== undefined && target !== undefined && level(source) < level(target);
  });
}

/** One cycle for each import that closes one. */
function cyclesIn(edges: Import[]) {
  const next = Map.groupBy(edges, ([from]) => from);
  const [seen, cycles] = [new Set<string>(), new Set<string>()];
  const visit = (node: string, way: string[]) => {
    if (way.includes(node)) cycles.add([...way.slice(way.indexOf(node)), node].join(" -> "));
    if (seen.has(node)) return;
    seen.add(node);
    for (const [, to] of next.get(node) ?? []) visit(to, [...way, node]);
  };
  for (const node of next.keys()) visit(node, []);
  return [...cycles];
}

/** `a/b/x.ts -> a/c/d/y.ts` gives `a/b/ -> a/c/`. An import from or of a loose file of `a/` gives nothing. */
function betweenFolders([from, to]: Import): Import[] {
  const [source, target] = [from.split("/").slice(0, -1), to.split("/").slice(0, -1)];
  const fork = source.findIndex((name, i) => name !== target[i]);
  if (fork < 0 || fork >= target.length) return [];
  return [[`${source.slice(0, fork + 1).join("/")}/`, `${target.slice(0, fork + 1).join("/")}/`]];
}

/** The libraries that these files load with them. Type imports and `import()` cost nothing at the start. */
function librariesLoadedBy(entries: string[], sources: Sources) {
  const [reached, found] = [new Set(entries), [] as Import[]];
  for (const path of reached) {
    for (const [, name] of (sources[path] ?? "").matchAll(/^(?:import|export) (?!type )(?:[^;"]* from )?"(.+?)"/gm)) {
      if (name.startsWith(".")) reached.add(join(path, "..", name));
      else found.push([path, name]);
    }
  }
  return found;
}

/** Sources that hold these imports, each written as `from -> to`. */
function importing(...imports: string[]): Sources {
  return Object.fromEntries(
    imports.map((line) => line.split(" -> ")).map(([from, to]) => [
      from,
      `import "./${"../".repeat(from.split("/").length - 1)}${to}";`,
    ]),
  );
}

/** Each rule finds what breaks it, and comes with sources that do. */
const RULES: Record<string, { find: (sources: Sources) => string[]; broken: Sources[] }> = {
  "every folder of hooks/ is in a layer": {
    find: (sources) =>
      Object.keys(sources).filter((path) => ![undefined, "", ...HOOKS_LAYERS.flat()].includes(partOf(path, "hooks/"))),
    broken: [{ "hooks/utils/a.ts": "" }],
  },
  "imports in hooks/ run from main through hosts, events and project to lib": {
    find: upwardImports("hooks/", HOOKS_LAYERS),
    broken: [
      importing("hooks/lib/a.ts -> hooks/project/b.ts"),
      importing("hooks/project/a.ts -> hooks/board/b.ts"),
      importing("hooks/commands/a.ts -> hooks/hosts/codex/b.ts"),
      importing("hooks/events/a.ts -> hooks/verified/b.ts"),
      importing("hooks/hosts/codex/a.ts -> hooks/main.ts"),
    ],
  },
  "imports in Verified run from commands through workflow and features to the model": {
    find: upwardImports("hooks/verified/", VERIFIED_LAYERS),
    broken: [
      importing("hooks/verified/model/a.ts -> hooks/verified/git/b.ts"),
      importing("hooks/verified/git/a.ts -> hooks/verified/workflow/b.ts"),
      importing("hooks/verified/workflow/a.ts -> hooks/verified/board/b.ts"),
      importing("hooks/verified/commands/a.ts -> hooks/verified/extension.ts"),
    ],
  },
  "of the whole product, only the loose files of hooks/ import Verified": {
    find: importsWhere((from, to) =>
      to.startsWith("hooks/verified/") && PRODUCT.test(from) && !["", "verified"].includes(partOf(from, "hooks/")!)
    ),
    broken: [
      importing("hooks/hosts/codex/a.ts -> hooks/verified/b.ts"),
      importing("setup/a.ts -> hooks/verified/b.ts"),
    ],
  },
  "neither Verified nor another host imports a host": {
    find: importsWhere((from, to) => {
      const [host, own] = [partOf(to, "hooks/hosts/"), partOf(from, "hooks/hosts/")];
      return host !== undefined && (from.startsWith("hooks/verified/") || Boolean(host && own && host !== own));
    }),
    broken: [
      importing("hooks/verified/a.ts -> hooks/hosts/codex/b.ts"),
      importing("hooks/hosts/other/a.ts -> hooks/hosts/codex/b.ts"),
    ],
  },
  "hooks/ imports no sibling folder": {
    find: importsWhere((from, to) => from.startsWith("hooks/") && !to.startsWith("hooks/") && to.includes("/")),
    broken: [importing("hooks/a.ts -> shims/b.ts")],
  },
  "the product imports no tool, and nothing imports the tests": {
    find: importsWhere((from, to) => to.startsWith("tests/") || (PRODUCT.test(from) && to.startsWith("tools/"))),
    broken: [importing("setup/a.ts -> tools/b.ts"), importing("tools/a.ts -> tests/support/b.ts")],
  },
  "a catalog imports only other catalogs and the helpers for wording": {
    find: importsWhere((from, to) => CATALOG.test(from) && !CATALOG.test(to) && !FOR_CATALOGS.test(to)),
    broken: [
      importing("setup/messages.ts -> hooks/project/layout.ts"),
      { "hooks/board/page_messages.en.ts": 'import type {\n  Board,\n} from "./board.ts";' },
    ],
  },
  "files form no cycle": {
    find: (sources) => cyclesIn(importsOf(sources)),
    broken: [{
      "setup/a.ts": 'export type { B } from "./b.ts";',
      "setup/b.ts": 'const c = await import(\n  "./c.ts"\n);',
      "setup/c.ts": 'import { a } from "./a.ts";',
    }],
  },
  "sibling folders form no cycle": {
    find: (sources) => cyclesIn(importsOf(sources).flatMap(betweenFolders)),
    broken: [importing("setup/a/x.ts -> setup/b/deep/x.ts", "setup/b/y.ts -> setup/a/y.ts")],
  },
  "an event loads a costly library only when there is work for it": {
    find: (sources) =>
      librariesLoadedBy(EVENT_ENTRIES, sources).filter(([, name]) => !CHEAP_LIBRARIES.includes(name))
        .map((edge) => edge.join(" -> ")),
    broken: [{ "hooks/main.ts": 'import { a } from "./a.ts";', "hooks/a.ts": 'import * as yaml from "yaml";' }],
  },
  "only lib/process starts a program": {
    find: (sources) =>
      Object.keys(sources).filter((path) =>
        /^(hooks|setup|shims)\//.test(path) && !path.startsWith("hooks/lib/process/") &&
        /\bDeno\.(Command|spawn\w*)\(|"node:child_process"/.test(sources[path])
      ),
    broken: [{ "setup/a.ts": 'new Deno.Command("git");' }],
  },
};

const SOURCES: Sources = Object.fromEntries(
  ["bin", "hooks", "setup", "shims", "tools"].flatMap((folder) =>
    readdirSync(`${CHECKOUT}/${folder}`, { recursive: true, encoding: "utf8" }).map((path) => join(folder, path))
  ).filter((path) => /\.(ts|m?js)$/.test(path)).map((path) => [path, Deno.readTextFileSync(`${CHECKOUT}/${path}`)]),
);

for (const [name, { find, broken }] of Object.entries(RULES)) {
  Deno.test(name, () => {
    for (const sources of broken) assert.equal(find(sources).length, 1, `the rule misses ${JSON.stringify(sources)}`);
    const found = find(SOURCES);
    assert.ok(found.length === 0, `broken by:\n${found.join("\n")}`);
  });
}
