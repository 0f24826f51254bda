import { catalog } from "../lib/language.ts";
import { few, quoted, type SecretPlace, secretPlaces, type Wording } from "../lib/words.ts";
import { tfw } from "../project/command_line.ts";
import type { NamedTask } from "../project/phrases.ts";

const AS = "--as задаёт автора: участника или automation:<имя>.";
const ID = "Вместо <id> подойдёт любая однозначная часть ID или слова из названия.";

/** What a list says of a task besides its status. */
interface Standing extends Record<"reviewer" | "blocked" | "outcome" | "cancelReason" | "doubt", string | null> {
  returned: { by: string; reason: string | null } | null;
}

export const commandMessages = catalog("commands", {
  about: {
    status: "Показать участника, активную задачу и расхождения",
    check:
      "Проверить все задачи, факты и общие файлы\nКод выхода 1, если есть расхождения или что-то не удалось прочитать.\n--dismiss с --reason закрывает ложную тревогу.",
    taskNew:
      `Завести задачу и начать работу над ней\n--goal — желаемый результат, --criterion — как его проверить, --step — шаг плана; оба можно повторять.\n--role — роль ИИ. --later откладывает задачу в new.\n${AS}`,
    taskStart:
      `Продолжить задачу в этой сессии или открыть её снова\n--take забирает чужую задачу и записывает передачу.\n${ID}\n${AS}`,
    taskLog:
      `Дописать в ход работы\n--next записывает следующий шаг. К задаче на проверке запись добавляется как замечание.\n${ID}\n${AS}`,
    taskTick: `Отметить выполненные критерии\n<n…> — их номера, начиная с 1.\n${ID}\n${AS}`,
    taskFinish:
      `Завершить задачу, принять её или отдать на проверку\n--met — номера выполненных критериев, --log — запись в ход работы.\n--result — готовые файлы; без него это файлы, которые задача изменила.\n--fact и --basis сохраняют факт в память проекта, а --replaces называет устаревший. Если запоминать нечего: --knowledge "не переносить: причина".\n--to отдаёт задачу на проверку названному участнику.\n${ID}\n${AS}`,
    taskMove:
      `Сменить статус задачи: new, doing, review, done или blocked\n--result и --knowledge — как в task finish. --to называет, кому на проверку.\n--reason нужен для blocked, а при возврате с проверки становится следующим шагом.\n${ID}\n${AS}`,
    taskCancel: `Отменить задачу\nОна уходит в done с пометкой и не считается выполненной.\n${ID}\n${AS}`,
    taskShow: `Показать след задачи и её результаты\n${ID} Подойдёт и прежний путь к ней.`,
    taskList:
      "Показать задачи\n--status оставляет только названные статусы, --owner — задачи одного участника.\n--since ГГГГ-ММ-ДД — те, что менялись с этого дня. --waiting — те, что ждут вашей проверки или возвращены вам.",
    risk:
      "Найти секреты и личные номера в тексте со стандартного ввода\nКод выхода 1, если они есть. Смысл текста команда не оценивает.",
    allow:
      `Сохранить согласие человека на отложенную запись\n<id> указан в отказе, --reason — ответ человека. Секрет в записях проекта разрешить нельзя.\n${AS}`,
    peopleAdd: "Создать профиль участника\n--automation создаёт профиль для запусков без человека.",
    trust: `Разрешить Codex запускать проверки TFW в этом проекте
Показывает, что изменится в ваших настройках Codex, и спрашивает согласия. С --yes не спрашивает.
Разрешение действует на этом компьютере, для этой папки и только для хуков TFW.`,
    peopleList: "Показать участников",
    whoami:
      "Показать автора записей или выбрать его на этом компьютере\nВыбор хранится в домашней папке, а не в проекте.",
  },
  allClean: "Расхождений нет.",
  checking: (done: number, all: number): string => `Проверено задач: ${done} из ${all}`,
  mismatch: ({ id, owner, message, fix }: Wording & { id: string; owner: string | undefined }): string =>
    `[${id}]${owner ? ` (${owner})` : ""} ${message}\n  ${fix}`,
  unscanned: (files: readonly string[]): string => `На секреты не проверены: ${few(files, 5)}.`,
  checkTotal: (mismatches: number, unread: number): string =>
    `Расхождений: ${mismatches}.${unread > 0 ? ` Не прочитано файлов: ${unread}, поэтому проверка неполная.` : ""}`,
  noSuchMismatch: (query: string): string => `Нет открытого расхождения «${query}». Их список: ${tfw`check`}`,
  dismissed: (id: string): string => `Расхождение ${id} отмечено как ложная тревога; напоминаний о нём не будет.`,
  taskCreated: ({ id, path, status }: NamedTask, owner: string): string =>
    `Задача ${id} создана от имени ${owner}.\nПапка: ${path}\n${
      status === "new" ? `Чтобы начать её: ${tfw`task start ${id}`}` : "Теперь выполняйте работу."
    }`,
  taskStarted: ({ id, path }: NamedTask, owner: string): string => `Задача ${id} в работе у ${owner}.\nПапка: ${path}`,
  logged: (id: string): string => `Записано в ход работы задачи ${id}.`,
  taskMoved: ({ id, status, path }: NamedTask): string => `Задача ${id} теперь в ${status}.\nПапка: ${path}`,
  taskCancelled: ({ id, path }: NamedTask): string => `Задача ${id} отменена.\nПапка: ${path}`,
  reviewerAsked: (person: string): string => `${person} узнает о ней в начале своей следующей сессии.`,
  noReturnReason: (id: string): string =>
    `Причина возврата не названа. Напишите владельцу, что исправить: ${tfw`task log ${id} "что исправить"`}`,
  alreadyReturned: (id: string): string =>
    `Вы уже вернули эту задачу. Написать владельцу, что исправить: ${tfw`task log ${id} "что исправить"`}`,
  repeatFinish: "Ничего из этого вызова не записано. Проще всего повторить его целиком, добавив недостающее.",
  results: (paths: readonly string[]): string => `Результат: ${few(paths, 10)}`,
  alreadyClosed: (id: string): string => `Задача уже закрыта. Чтобы открыть её снова: ${tfw`task start ${id}`}`,
  factOrKnowledge: "Нужно что-то одно: --fact или --knowledge.",
  toNeedsReview: "--to называет проверяющего, поэтому подходит только для статуса review.",
  commented: (id: string): string => `Замечание к задаче ${id} сохранено; её статус и владелец прежние.`,
  commentHasNoStep: (id: string): string =>
    `К этой задаче сейчас можно добавить только замечание, без --next. Вернуть её на доработку: ${tfw`task move ${id} doing --reason "что исправить"`}`,
  tickWhenAccepting: (id: string): string =>
    `Задача отдана на проверку. Критерии отмечает тот, кто её принимает: ${tfw`task finish ${id} --met <номера>`}`,
  comments: (comments: readonly { time: string | undefined; author: string | undefined; text: string }[]): string =>
    ["Замечания:", ...comments.map(({ time, author, text }) => `- ${time ? `${time}, ${author}: ` : ""}${text}`)]
      .join("\n"),
  standing: ({ reviewer, returned, blocked, outcome, cancelReason, doubt }: Standing): string =>
    [
      reviewer && `ждёт проверки: ${reviewer}`,
      returned && `возвращена (${returned.by})${returned.reason ? `: ${returned.reason}` : " без объяснения"}`,
      blocked && blocked !== returned?.reason && `мешает: ${blocked}`,
      outcome === "cancelled" && `отменена${cancelReason ? `: ${cancelReason}` : ""}`,
      doubt,
    ].filter(Boolean).map((remark) => `— ${remark}`).join(" "),
  noSuchPerson: (typed: string, people: readonly string[]): string =>
    `Нет участника «${typed}». В проекте есть: ${few(people, 10) || "никого"}.`,
  notANumber: (label: string, typed: string): string => `${label}: «${typed}» — не номер. Критерии нумеруются с 1.`,
  notADate: (label: string, typed: string): string => `${label}: «${typed}» — не дата. Напишите её так: 2026-12-25.`,
  unticked: (criteria: readonly string[]): string =>
    `В следе не отмечены критерии: ${few(criteria.map(quoted))}. Скажите человеку, что из них не проверено.`,
  noSuchResult: (path: string): string =>
    `Результат «${path}» не найден. Нужен существующий файл или папка внутри проекта; сама папка задачи и её след не подходят.`,
  resultsNow: (results: readonly { written: string; path: string | undefined; deletedBy?: string }[]): string =>
    [
      "Где сейчас результаты:",
      ...results.map(({ written, path, deletedBy }) =>
        `- ${path ?? `${written} (${deletedBy ? `удалён в задаче ${deletedBy}` : "не найден"})`}`
      ),
    ].join("\n"),
  noTasks: "Задач нет.",
  riskNeedsInput: "Передайте текст на стандартный ввод.",
  riskTooLarge: "Текст больше 4 МБ и не проверен. Разделите его на части.",
  riskNotText: "Это не текст, или в нём смешаны кодировки, поэтому он не проверен. Сохраните его в UTF-8.",
  riskClean: "Секретов и личных номеров известного вида нет. Проверка видит форму, а не смысл: остальное оцените сами.",
  riskSecret: (places: readonly SecretPlace[]): string =>
    `Найден секрет (${secretPlaces(places)}). Не записывайте этот текст в общую папку.`,
  riskPersonal: (places: readonly SecretPlace[]): string =>
    `Найдены личные данные (${secretPlaces(places)}). Записывайте их только с согласия человека.`,
  allowed: (id: string): string => `Согласие на запись ${id} сохранено. Повторите её без изменений.`,
});
