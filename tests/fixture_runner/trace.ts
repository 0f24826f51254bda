// A valid trace in the documented format, which a fixture then bends.
import { replaceEach } from "./content.ts";
import type { Task } from "./schema.ts";

export function buildTask(name: string, task: Task, session: string | undefined) {
  const { status = "doing", owner = "anna", title = "Сводка по поставщикам" } = task;
  const id = task.id ?? `20260115-101500__${owner.replace(":", "-")}__${name}`;
  const hasResult = status === "review" || status === "done";
  const fields = {
    "ID задачи": id,
    "Владелец": owner,
    "Роль ИИ": "аналитик",
    "Статус": status,
    "Сессия": session ?? null,
    "Желаемый результат": "таблица сравнения трёх предложений",
    "Критерии": `\n- [${hasResult ? "x" : " "}] у каждой цифры указан источник`,
    "Результат": hasResult ? "result.md" : "не создан",
    "Решение о знании": status === "done" ? "не переносить: разовая работа" : "не принято",
    ...task.fields,
  };
  const header = Object.entries(fields).filter(([, value]) => value !== null)
    .map(([label, value]) => `${label}:${value!.startsWith("\n") ? "" : " "}${value}\n`).join("");
  const sections = "## План от результата назад\n\n1. собрать предложения\n\n## Ход работы\n\n## Checkpoints\n";
  const trace = replaceEach(task.text ?? `# ${title}\n\n${header}\n${sections}`, task.replace) + (task.append ?? "");
  const path = `work/${status}/${id}`;
  return {
    id,
    path,
    trace: `${path}/TRACE.md`,
    text: trace,
    /** The trace as the lines of a patch that adds it. */
    added: trace.trimEnd().replace(/^/gm, "+"),
    files: task.files ?? (hasResult ? { "result.md": "Итог.\n" } : {}),
  };
}
