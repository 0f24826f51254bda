// The format of a fixture. Every object is strict, so a mistyped key fails instead of checking nothing.
import * as v from "valibot";
import { EVENT_NAMES } from "../../hooks/codex/event_name.ts";
import { STATUSES } from "../../hooks/project/tasks/status.ts";

const Text = v.pipe(v.string(), v.nonEmpty());
const Texts = v.union([v.pipe(Text, v.transform((text) => [text])), v.pipe(v.array(Text), v.nonEmpty())]);
const Count = v.pipe(v.number(), v.integer(), v.minValue(0));
const map = <T extends v.GenericSchema>(value: T) => v.record(v.string(), value);
const optional = <T extends v.ObjectEntries>(entries: T) => v.partial(v.strictObject(entries)).entries;
const notEmpty = (value: object) => Object.keys(value).length > 0;

const textRules = optional({
  has: Texts,
  lacks: Texts,
  matches: Texts,
  equals: v.string(),
  times: map(Count),
  maxBytes: Count,
  lines: Count,
});
const Has = v.pipe(Texts, v.transform((has) => ({ has })));
const TextRule = v.union([Has, v.pipe(v.strictObject(textRules), v.check((rule) => notEmpty(rule), "an empty rule"))]);

const savedAs = optional({
  encoding: v.picklist(["utf-8", "utf-8-bom", "utf-16le", "utf-16be", "windows-1251"]),
  eol: v.picklist(["lf", "crlf"]),
  nfd: v.boolean(),
});
const Content = v.union([
  v.string(),
  v.strictObject({ text: v.string(), ...savedAs }),
  v.strictObject({ base64: Text }),
  v.strictObject({ link: Text }),
]);

const Task = v.strictObject({
  ...optional({
    id: Text,
    title: Text,
    status: v.picklist(STATUSES),
    owner: Text,
    session: Text,
    fields: map(v.nullable(v.string())),
    replace: map(v.string()),
    append: Text,
    text: v.string(),
    files: map(Content),
    copies: Count,
    written: v.boolean(),
  }),
  ...savedAs,
});

const FileRule = v.union([
  v.pipe(v.picklist(["created", "changed", "removed", "present", "absent"]), v.transform((is) => ({ is }))),
  v.strictObject({
    ...optional({ is: v.picklist(["created", "changed", "removed"]), count: Count }),
    ...textRules,
    ...savedAs,
  }),
]);

const caller = optional({
  note: Text,
  session: v.nullable(Text),
  home: Text,
  cwd: Text,
  env: map(v.nullable(v.string())),
  changes: map(FileRule),
  files: map(FileRule),
});
const hook = {
  ...caller,
  ...optional({ payload: map(v.unknown()), subagent: v.boolean() }),
  expect: v.union([
    v.pipe(v.picklist(["silence", "allow"]), v.transform(() => ({}))),
    v.strictObject(optional({ context: TextRule, notice: TextRule, continue: TextRule, deny: TextRule })),
  ]),
};

const command = {
  ...caller,
  ...optional({
    stdin: Content,
    save: Text,
    expect: v.strictObject(optional({ exit: Count, stdout: TextRule, stderr: TextRule, json: v.unknown() })),
  }),
};
const Words = v.union([v.string(), v.array(v.string())]);

const STEPS = {
  event: v.strictObject({
    event: v.picklist(EVENT_NAMES),
    ...optional({ continued: v.boolean(), stdin: Content }),
    ...hook,
  }),
  patch: v.strictObject({ patch: Text, ...hook }),
  shell: v.strictObject({ shell: Text, ...hook }),
  tfw: v.strictObject({ tfw: Words, ...command }),
  deno: v.strictObject({ deno: Words, ...command }),
  write: v.strictObject({ write: map(Content) }),
  edit: v.strictObject({ edit: Text, replace: map(v.string()) }),
  move: v.strictObject({ move: Text, to: Text }),
  remove: v.strictObject({ remove: Texts }),
  tasks: v.strictObject({ tasks: map(Task) }),
  next: v.strictObject({ next: v.picklist(["turn", "day"]) }),
};

/** Choosing the schema by the step's action gives an error that names the wrong key. */
const Step = v.lazy((step) => {
  const action = Object.keys(STEPS).find((key) => key in Object(step)) as keyof typeof STEPS | undefined;
  return action ? STEPS[action] : v.never(`a step needs one of: ${Object.keys(STEPS).join(", ")}`);
});

const Scenario = v.strictObject({
  name: Text,
  edition: v.optional(v.picklist(["none", "light", "assisted", "verified"]), "assisted"),
  lang: v.optional(v.picklist(["ru", "en"]), "ru"),
  root: v.optional(Text, "project"),
  people: v.optional(v.array(Text), ["anna"]),
  ...optional({
    outer: v.boolean(),
    posix: v.boolean(),
    tasks: map(Task),
    tree: map(Content),
    setup: v.array(Step),
  }),
  steps: v.pipe(v.array(Step), v.nonEmpty()),
});

export type Scenario = v.InferOutput<typeof Scenario>;
export type Step = v.InferOutput<typeof Step>;
export type Task = v.InferOutput<typeof Task>;
export type Content = v.InferOutput<typeof Content>;
export type TextRule = v.InferOutput<v.StrictObjectSchema<typeof textRules, undefined>>;
export type SavedAs = v.InferOutput<v.StrictObjectSchema<typeof savedAs, undefined>>;
export type FileRule = TextRule & SavedAs & { is?: string; count?: number };

export function parseScenarios(data: unknown): Scenario[] {
  const result = v.safeParse(v.pipe(v.array(Scenario), v.nonEmpty()), data);
  if (!result.success) throw new Error(v.summarize(result.issues));
  return result.output;
}
