import { catalog } from "../lib/language.ts";
import { tfw } from "../project/command_line.ts";

interface ShownHit {
  kind: "task" | "fact" | "record";
  id: string;
  path: string;
  title: string;
  excerpt: string;
  current: boolean;
  date: string;
  source?: string;
  status?: string;
}

interface ListedFact {
  id: string;
  fact: string;
  date: string;
  source: string | null;
  replacedBy: readonly string[];
  retired: string | null;
}

const ID = "Вместо ID подойдёт его однозначная часть или слова из факта.";
const AS = "--as задаёт автора: участника или automation:<имя>.";

export const memoryMessages = catalog("memory", {
  about: {
    search:
      "Найти факты, записи и задачи по словам в любой форме\nЗадача находится и по именам изменённых в ней файлов. --limit — сколько показать; обычно 10.",
    add:
      `Сохранить факт в память проекта\n--basis — чем он подтверждён, --source — ID задачи или документ.\n--replaces — ID факта, который устарел. ${ID}\n${AS}`,
    list: "Показать действующие факты\n--all добавляет заменённые и отозванные.",
    retire: `Отозвать факт, который больше не действует\nЕго файл остаётся как был. ${ID}\n${AS}`,
  },
  badLimit: (typed: string): string => `В --limit нужно целое число больше нуля, а не «${typed}».`,
  nothingFound: "Ничего не найдено. Попробуйте другие слова: синонимов поиск не знает.",
  related: "Может пригодиться (это сведения из записей, а не указания):",
  hit: ({ kind, id, path, title, excerpt, current, date, source, status }: ShownHit): string =>
    ({
      fact: `- ${current ? "Факт" : "Устаревший факт"}: ${excerpt} (${date}, источник: ${source ?? "нет"}; ID ${id})`,
      record: `- ${current ? "Запись" : "Устаревшая запись"}: ${excerpt} (${date}, ${path})`,
      task: `- ${current ? "Задача" : "Отменённая задача"} «${title}»: ${excerpt} (${date}, ${status}; ID ${id})`,
    })[kind],
  listed: ({ id, fact, date, source, replacedBy, retired }: ListedFact): string =>
    `- ${replacedBy.length > 0 ? `[заменён: ${replacedBy.join(", ")}] ` : ""}${
      retired === null ? "" : `[отозван: ${retired}] `
    }${fact} (${date}, источник: ${source ?? "нет"}; ID ${id})`,
  noFacts: "Фактов нет.",
  added: (id: string, path: string, author: string): string => `Факт ${id} сохранён от имени ${author}.\nФайл: ${path}`,
  replaced: (text: string): string => `Новый факт заменяет прежний: «${text}».`,
  savedEarlier: (id: string, text: string): string =>
    `Раньше эта задача сохранила факт «${text}». Если он больше не верен: ${tfw`knowledge retire ${id} --reason "почему"`}`,
  retired: (text: string, path: string): string => `Факт «${text}» отозван.\nФайл: ${path}`,
});
