import type { Plan } from "../../../verified/plan/model.ts";
import type { PlanOutcome, Progress } from "../../../verified/plan/progress.ts";
import { few } from "../words.ts";

const OUTCOMES: Record<PlanOutcome, string> = {
  NOT_READY: "план не готов к исполнению",
  NOT_STARTED: "план не начат",
  IN_PROGRESS: "план исполняется",
  ROLLED_BACK: "все шаги плана отменены",
  FAILED: "проверка не пройдена",
  BLOCKED: "план остановлен",
  COMPLETED_PARTIALLY: "план исполнен до открытого вопроса",
  COMPLETED_WITH_EXTERNAL_CI_BLOCKED: "шаги исполнены, но внешняя проверка не дала ответа",
  COMPLETED: "план исполнен",
};

export const plans = {
  damagedLog: (folder: string, seq: number): string =>
    `Журнал плана ${folder} повреждён: запись ${seq} изменена, повторена или пропала. Верните файлы .ndjson из истории версий.`,
  stale: (names: readonly string[]): string =>
    `План устарел, после его проверки изменилось: ${
      few(names.map((name) => name === "contract" ? "задание карточки" : name))
    }.`,
  standing: ({ outcome, unit, stepsDone }: Progress, { steps }: Plan): string =>
    `${outcome}: ${OUTCOMES[outcome]}, шагов сделано ${stepsDone} из ${steps.length}.${
      unit && outcome !== "NOT_READY" ? ` Дальше ${unit.id}: ${unit.title}` : ""
    }`,
};
