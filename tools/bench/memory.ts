// The scenarios of a project with as many facts as tasks. Every record has a word of the query, which is the worst case.
import assert from "node:assert/strict";
import type { GeneratedProject } from "./generate.ts";
import { event, tfw } from "./launch.ts";
import type { Scenario } from "./scenario.ts";

const shape = { remembers: true };
const target = { medium: 15, large: 150 };
const WANTED = "Поставщик №20 даёт отсрочку платежа";

export const MEMORY_SCENARIOS: readonly Scenario[] = [
  {
    name: "With facts: `tfw search`",
    shape,
    target,
    maxRounds: 9,
    launch: () => tfw("search", "отсрочки платежей у поставщика 20", "--json"),
    verify: ({ stdout }) => assert.equal(JSON.parse(stdout).hits[0].excerpt, WANTED),
  },
  {
    name: "With facts: `tfw task new`",
    shape,
    target,
    maxRounds: 9,
    arrange: (project) => ({ [Symbol.dispose]: () => removeCreated(project) }),
    launch(project) {
      removeCreated(project);
      const details = ["--goal", "график платежей", "--criterion", "сроки сверены", "--step", "собрать счета"];
      return tfw("task", "new", "Отсрочка у поставщика 20", ...details, "--later", "--json");
    },
    verify: ({ stdout }) => assert.equal(JSON.parse(stdout).related[0].excerpt, WANTED),
  },
  {
    name: "With facts: `SessionStart`",
    shape,
    target: { small: 4, medium: 4 },
    arrange(project) {
      const [path, text] = [`${project.anna.task}/TRACE.md`, project.read(`${project.anna.task}/TRACE.md`)];
      const ids = project.tasks.slice(16, 21).map((task) => task.split("/").at(-1));
      project.add(path, text.replace(/^Решение о знании.*\n/m, `$&Связанные факты: ${ids.join(", ")}\n`));
      return { [Symbol.dispose]: () => project.add(path, text) };
    },
    launch: (project) => event(project, "SessionStart", { session_id: project.anna.session, source: "resume" }),
    verify: ({ stdout }) => assert.match(JSON.stringify(JSON.parse(stdout)), new RegExp(WANTED)),
  },
];

function removeCreated({ root }: GeneratedProject) {
  for (const { name } of Deno.readDirSync(`${root}/work/new`)) {
    if (name.includes("__otsrochka")) Deno.removeSync(`${root}/work/new/${name}`, { recursive: true });
  }
}
