import { dirname } from "pathe";
import { WINDOWS } from "../support/project.ts";
import { fireEvent, runCommand, splitWords } from "./calls.ts";
import { replaceEach } from "./content.ts";
import { checkChanges, checkFiles } from "./expectations.ts";
import type { Form } from "./forms.ts";
import type { Scenario, Step } from "./schema.ts";
import { Stage } from "./stage.ts";

export async function runScenario(scenario: Scenario, form: Form) {
  using stage = new Stage(scenario);
  for (const handle of scenario.people) stage.addPerson(handle);
  stage.addTasks(scenario.tasks ?? {});
  stage.put(stage.fill(scenario.tree ?? {}));
  await stage.next("day");

  for (const part of ["setup", "steps"] as const) {
    const isSetup = part === "setup";
    for (const [index, step] of (scenario[part] ?? []).entries()) {
      try {
        await runStep(stage, isSetup && !WINDOWS ? "sh" : form, step, { isSetup });
      } catch (error) {
        throw new Error(`${part}[${index}] ${JSON.stringify(step).slice(0, 160)}\n${(error as Error).message}`);
      }
    }
  }
}

async function runStep(stage: Stage, form: Form, unfilled: Step, { isSetup }: { isSetup: boolean }) {
  if ("tasks" in unfilled) return stage.addTasks(unfilled.tasks);
  // Words are split first, so that a variable with a space in it stays one word.
  if ("tfw" in unfilled && typeof unfilled.tfw === "string") unfilled = { ...unfilled, tfw: splitWords(unfilled.tfw) };
  if ("deno" in unfilled && typeof unfilled.deno === "string") {
    unfilled = { ...unfilled, deno: splitWords(unfilled.deno) };
  }
  const { changes, files, ...action } = unfilled as Extract<Step, { tfw: unknown }>;
  const step = stage.fill(action) as Exclude<Step, { tasks: unknown }>;

  if ("next" in step) return await stage.next(step.next);
  if ("write" in step) return stage.put(step.write);
  if ("edit" in step) return stage.put({ [step.edit]: replaceEach(stage.read(step.edit), step.replace) });
  if ("remove" in step) return step.remove.forEach((path) => Deno.removeSync(stage.locate(path), { recursive: true }));
  if ("move" in step) {
    Deno.mkdirSync(dirname(stage.locate(step.to)), { recursive: true });
    return Deno.renameSync(stage.locate(step.move), stage.locate(step.to));
  }

  stage.prepareFor(step);
  const before = stage.tree();
  await ("tfw" in step || "deno" in step ? runCommand(stage, form, step) : fireEvent(stage, form, step));
  const after = stage.tree();
  // Filled in last, because they may use what this very step saved.
  if (changes || !isSetup) checkChanges(stage, before, after, stage.fill(changes ?? {}));
  checkFiles(stage, after, stage.fill(files ?? {}));
}
