// Compares what happened with what a step expects.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { relative } from "pathe";
import { decode } from "./content.ts";
import type { FileRule, TextRule } from "./schema.ts";
import { leaksIn } from "./secrets.ts";
import type { Stage } from "./stage.ts";

type Tree = ReturnType<Stage["tree"]>;

export function checkText(what: string, text: string, rule: TextRule) {
  const check = (holds: boolean, claim: string) => assert.ok(holds, `${what} should ${claim}, but is:\n${text}`);
  for (const part of rule.has ?? []) check(text.includes(part), `have "${part}"`);
  for (const part of rule.lacks ?? []) check(!text.includes(part), `lack "${part}"`);
  for (const pattern of rule.matches ?? []) check(new RegExp(pattern, "mu").test(text), `match /${pattern}/`);
  for (const [part, times] of Object.entries(rule.times ?? {})) {
    check(text.split(part).length - 1 === times, `have "${part}" ${times} times`);
  }
  const { equals, maxBytes, lines } = rule;
  if (equals !== undefined) check(text === equals, `equal "${equals}"`);
  if (maxBytes !== undefined) check(Buffer.byteLength(text) <= maxBytes, `fit in ${maxBytes} bytes`);
  if (lines !== undefined) check(text.trimEnd().split("\n").length === lines, `have ${lines} lines`);
}

/** An object may have more keys than expected; a list must have exactly the expected items. */
export function checkJson(actual: unknown, expected: unknown, where = "json") {
  if (typeof expected !== "object" || expected === null) return assert.equal(actual, expected, where);
  if (Array.isArray(expected)) assert.equal(Object(actual).length, expected.length, `the length of ${where}`);
  else assert.ok(typeof actual === "object" && actual !== null, `${where} should be an object`);
  for (const [key, value] of Object.entries(expected)) checkJson(Object(actual)[key], value, `${where}.${key}`);
}

/** A folder counts only when it appears or goes with nothing in it. */
export function changesBetween(before: Tree, after: Tree) {
  const changes = new Map<string, string>();
  for (const path of new Set([...before.keys(), ...after.keys()])) {
    const [old, now] = [before.get(path), after.get(path)];
    if (old === undefined || now === undefined) changes.set(path, old === undefined ? "created" : "removed");
    else if (!Buffer.from(old).equals(Buffer.from(now))) changes.set(path, "changed");
  }
  const paths = [...changes.keys()];
  return new Map([...changes].filter(([path]) => !paths.some((other) => other.startsWith(`${path}/`))));
}

/** Each pattern must match a change, and each change a pattern. */
export function checkChanges(stage: Stage, before: Tree, after: Tree, expected: Record<string, FileRule>) {
  const changes = changesBetween(before, after);
  const listing = [...changes].map(([path, kind]) => `\n  ${kind} ${path}`).join("") || " none";
  const unexpected = new Set(changes.keys());
  for (const [pattern, rule] of Object.entries(expected)) {
    const paths = matching(stage, pattern, changes.keys());
    assert.ok(paths.length > 0, `${pattern} should have changed. Changes:${listing}`);
    for (const path of paths) {
      unexpected.delete(path);
      if (rule.is) assert.equal(changes.get(path), rule.is, `${path} should be ${rule.is}. Changes:${listing}`);
    }
    checkContents(pattern, paths, after, rule);
  }
  assert.ok(unexpected.size === 0, `not listed under "changes": ${[...unexpected].join(", ")}. Changes:${listing}`);

  const stored = (tree: Tree) =>
    [...changes.keys()].flatMap((path) => leaksIn(path + Buffer.from(tree.get(path) ?? "")));
  assert.deepEqual(stored(after).filter((name) => !stored(before).includes(name)), [], "a secret was stored");
}

export function checkFiles(stage: Stage, tree: Tree, expected: Record<string, FileRule>) {
  for (const [pattern, rule] of Object.entries(expected)) {
    assert.ok([undefined, "present", "absent"].includes(rule.is), `"${rule.is}" belongs under "changes"`);
    const paths = matching(stage, pattern, tree.keys());
    assert.equal(paths.length === 0, rule.is === "absent", `${pattern} should be ${rule.is ?? "present"}`);
    checkContents(pattern, paths, tree, rule);
  }
}

function checkContents(pattern: string, paths: string[], tree: Tree, { is: _, count, ...rule }: FileRule) {
  if (count !== undefined) assert.equal(paths.length, count, `${pattern} matches ${paths.join(", ")}`);
  for (const path of Object.keys(rule).length > 0 ? paths : []) {
    const bytes = tree.get(path);
    assert.ok(bytes instanceof Uint8Array, `${path} should be a file`);
    const text = decode(bytes, rule);
    assert.ok(text !== undefined, `${path} should be saved as ${rule.encoding ?? "utf-8"}, ${rule.eol ?? "lf"}`);
    checkText(path, text, rule);
  }
}

/** Only `*` and `**` are special: brackets and the like are common in real names. */
function matching(stage: Stage, pattern: string, paths: Iterable<string>) {
  const source = relative(stage.root, stage.locate(pattern)).replace(
    /\*\*|[^\w/]/gu,
    (sign) => sign === "**" ? ".*" : sign === "*" ? "[^/]*" : `\\u{${sign.codePointAt(0)!.toString(16)}}`,
  );
  return [...paths].filter((path) => new RegExp(`^${source}$`, "u").test(path));
}
