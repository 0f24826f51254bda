import { reachedFrom } from "./chunk_names.ts";
import { BUNDLE_COMMAND, runDeno } from "./run_deno.ts";

/**
 * What a run may load, by the start of each file's name. A file in a run's list is loaded only after those before it.
 * Verified's extension comes last in every run.
 */
const RUNS: readonly (readonly string[])[] = [
  ["main", "english"],
  ["main", "pre_tool_use", "guard_call"],
  ["main", "in_project"],
  ["main", "recording"],
];

/** As the bundler writes it: `import{a as x,b}from"./chunk-1A2B3C4D.js"`, or with no names. */
const CHUNK_IMPORT = /\bimport(?:\{([^}]*)\}from)?"\.\/(chunk-\w+\.js)"/g;

/**
 * The bundler makes a chunk for each set of lazy modules that share code, so every new `import()` cuts an event's code
 * into more files, and the event pays for each. This joins the chunks that are always loaded together into one file.
 * `folder` holds the bundler's output, which is also given as `files` and is changed in place.
 */
export async function joinEventChunks(folder: string, files: Map<string, string>): Promise<void> {
  const names = reachedFrom("main.js", files);
  const chunksOf = (stem: string): string[] => {
    // Verified has an `english` of its own, which is further from `main`.
    const entry = names.find((name) => name === `${stem}.js` || name.startsWith(`${stem}-`));
    return [...files.get(entry!)?.matchAll(CHUNK_IMPORT) ?? []].map(([, , name]) => name!);
  };
  const all = new Set([...RUNS.flat(), "extension"].flatMap(chunksOf));
  const firstNeeded = (chunk: string): string =>
    RUNS.map((run) => run.findIndex((stem) => chunksOf(stem).includes(chunk))).join();
  for (const [index, group] of [...Map.groupBy(all, firstNeeded).values()].entries()) {
    if (group.length > 1) await join(folder, files, new Set(group), `chunk-JOINED${String(index).padStart(2, "0")}.js`);
  }
}

async function join(folder: string, files: Map<string, string>, group: Set<string>, target: string): Promise<void> {
  const index = new Set([...group].map((name) => `import "./${name}";`));
  for (const [name, text] of files) {
    const rewritten = group.has(name) ? text : text.replace(CHUNK_IMPORT, (whole, names = "", chunk) => {
      if (!group.has(chunk)) return whole;
      // Every chunk calls its exports `a`, `b` and so on, so each gets its chunk's number as a suffix.
      const id = [...group].indexOf(chunk);
      const bindings = (names as string).split(",").filter(Boolean).map((binding) => {
        const [exported, local = exported] = binding.split(" as ");
        index.add(`export { ${exported} as ${exported}_${id} } from "./${chunk}";`);
        return `${exported}_${id} as ${local}`;
      });
      return `import{${bindings}}from"./${target}"`;
    });
    files.set(name, rewritten);
    await Deno.writeTextFile(`${folder}/${name}`, rewritten);
  }
  for (const name of group) files.delete(name);
  await Deno.writeTextFile(`${folder}/index.js`, [...index].join("\n"));
  const others = [...files.keys()].map((name) => `--external=./${name}`);
  files.set(target, await runDeno([...BUNDLE_COMMAND, ...others, `${folder}/index.js`]));
}
