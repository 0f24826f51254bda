import { catalog } from "../lib/language.ts";
import { few } from "../lib/words.ts";
import { tfw } from "../project/command_line.ts";

/** Whether a file's change can be taken back. */
export type Restoring = "possible" | "no-copy" | "changed-since" | "unrecorded";
export type NoDiff = "no-copy" | "too-large" | "not-text" | "secret";

type Status = keyof typeof ARRIVALS;

const MONTHS = ["янв.", "февр.", "марта", "апр.", "мая", "июня", "июля", "авг.", "сент.", "окт.", "нояб.", "дек."];
const ARRIVALS = {
  new: "Отложена",
  doing: "Взята в работу",
  review: "Отдана на проверку",
  blocked: "Заблокирована",
  done: "Завершена",
};

export const boardMessages = catalog("board", {
  about: `Показать доску задач
--open открывает её в браузере и обновляет сама; --serve только печатает её адрес; --port выбирает порт.
--html печатает её одной страницей: перенаправьте вывод в файл вне проекта.
Доска только читает проект.`,
  title: (project: string): string => `${project} — доска задач`,
  statuses: {
    new: "Новые",
    doing: "В работе",
    review: "На проверке",
    blocked: "Заблокированы",
    done: "Готово",
    cancelled: "Отменены",
  },
  date: (day: number, month: number, year?: number): string => [day, MONTHS[month - 1], year].filter(Boolean).join(" "),
  standing: {
    review: (reviewer: string | undefined): string => reviewer ? `Ждёт проверки: ${reviewer}` : "Ждёт проверки",
    returned: (by: string): string => `Вернул(а) ${by}`,
    accepted: (by: string): string => `Принял(а) ${by}`,
    changedSince: (accepted: string): string => `${accepted}; потом результат меняли`,
    blocked: "Заблокирована",
    cancelled: "Отменена",
    resultMissing: "Результата нет на месте",
    notFound: (names: readonly string[]): string => `не найдено: ${few(names)}`,
  },
  events: {
    created: "Задача создана",
    comment: "Комментарий",
    cancelled: "Отменена",
    moved: ({ from, to, reviewer }: { from: Status; to: Status; reviewer: string | undefined }): string =>
      from === "review" && (to === "doing" || to === "new")
        ? "Возвращена на доработку"
        : ARRIVALS[to] + (reviewer ? ` (${reviewer})` : ""),
  },
  problems: {
    "no-trace": "в папке задачи есть файлы, но нет записи о работе",
    "incomplete-trace": "запись о задаче заполнена не до конца",
    "status-mismatch": "в записи один статус, а задача лежит в папке другого",
    "stage-mismatch": "задачу перенесли в другую папку вручную",
    "id-mismatch": "название папки задачи не совпадает с записью",
    "duplicate-id": "задача лежит сразу в нескольких папках",
    "misplaced-task": "задача лежит не в папке статуса, поэтому её не видно",
    "missing-result": "результат не назван или не найден",
    "no-knowledge-decision": "не решено, что запомнить из этой задачи",
    "missing-candidate": "факт, который решили запомнить, не найден",
    "bad-candidate": "запись факта заполнена не до конца",
    "conflicting-facts": "два факта заменяют один и тот же, и нужно выбрать верный",
    "conflict-copy": "синхронизация оставила две версии файла",
    "merge-conflict": "в файле смешаны две версии",
    "secret": "в записи есть пароль или ключ: его нужно убрать и сменить",
    "untraced-result": "файлы менялись вне задачи",
    "unproved-done": "задача лежит среди готовых, но её готовность не подтверждена",
    "broken-seal": "запись о проверке изменена или потеряна",
    "no-such-goal": "цель этой задачи не найдена",
    "incomplete-goal": "описание цели заполнено не до конца",
  },
  howToMend: (): string => `Как исправить: ${tfw`check`}`,
  files: {
    notServed: "Доска открывает только те файлы проекта, которые задача назвала результатом или изменила.",
    tooLarge: (path: string): string => `Файл слишком велик для доски. Откройте его из папки проекта: ${path}`,
    unreadable: (path: string): string => `Файл не удалось прочитать. Возможно, он ещё не скачан или занят: ${path}`,
    mayHoldSecret: (path: string): string =>
      `В файле может быть пароль или ключ, поэтому доска его не показывает. Откройте его из папки проекта: ${path}`,
  },
  noOwner: "Без владельца",
  progress: (done: number, all: number): string => `${done} из ${all}`,
  next: "Дальше",
  lastEntry: "Последняя запись",
  reason: "Причина",
  goals: "Цели",
  goalTasks: "Задачи цели",
  left: "Осталось",
  mismatches: (count: number): string => `Расхождений: ${count}`,
  unread: (count: number): string => `Не удалось прочитать: ${count}`,
  incomplete: "Доска может быть неполной.",
  noTrace: "След не прочитан",
  noTasks: "Задач пока нет",
  noneRead: "Не удалось прочитать ни одной задачи",
  howToStart: "Поручите ИИ первое дело, и оно появится здесь.",
  moreDone: (count: number): string => `И ещё ${count}. Все задачи: ${tfw`task list`}`,
  page: {
    snapshot: (time: string): string => `Доска задач на ${time}`,
    live: "Доска обновляется сама",
    offline: "Нет связи с доской: показано последнее известное состояние. Если связь не вернётся, запустите её снова.",
    views: { inbox: "Главное", tasks: "Все задачи", activity: "По дням", facts: "Факты" },
    sections: "Разделы доски",
    inbox: {
      viewer: (name: string | undefined): string => name ? `Ждёт вашего решения, ${name}` : "Ждёт решения",
      trouble: "Застряло или под вопросом",
      others: "Ждёт коллег",
      finished: "Сделано за неделю",
      nothing: "Сейчас ничего не ждёт",
    },
    noActivity: "Записей пока нет",
    noFacts: "Фактов пока нет",
    learned: "Новый факт",
    disputed: "Есть другая версия",
    basis: "Основание",
    source: "Из задачи",
    filesChanged: (count: number): string => `Изменено файлов: ${count}`,
    moreFiles: (count: number): string => `И ещё файлов: ${count}`,
    earlier: "Здесь только последние записи.",
    needsScript: "Поиск и следы задач работают, только когда в браузере включён JavaScript.",
    search: "Поиск по задачам и следам",
    owner: "Владелец",
    everyone: "Все владельцы",
    shown: "Найдено:",
    nothingFound: "Ничего не найдено. Измените запрос или выберите другого владельца.",
    emptyColumn: "Нет задач",
    more: "Показать ещё",
    keys: "Клавиши: / — поиск, стрелки — выбор задачи, Enter — открыть, Esc — закрыть",
    aboutMismatches: "Записи и файлы не сходятся.",
    askToMend: "Чтобы исправить, скажите ИИ: «Разберись с расхождениями».",
    close: "Закрыть",
    gone: "Этой задачи больше нет в проекте. Показано её последнее состояние.",
    goal: "Желаемый результат",
    criteria: "Критерии",
    met: "Выполнен",
    open: "Не выполнен",
    results: "Результат",
    plan: "План",
    log: "Ход работы",
    trace: "След целиком",
    cutTrace: (path: string): string =>
      `След слишком длинный, здесь только его начало и конец. Весь он в файле ${path}`,
    findings: "Замечания проверки",
    expected: "Нужно",
    observed: "Сейчас",
    verdicts: "Итоги",
    changes: "Изменённые файлы",
    changeKinds: { added: "создан", modified: "изменён", deleted: "удалён", moved: "перенесён" },
    byUnknown: "возможно, не ИИ",
    restoring: {
      "possible": "можно вернуть",
      "no-copy": "копии нет",
      "changed-since": "с тех пор менялся",
      "unrecorded": "нет в истории, вернуть нельзя",
    },
    howToRestore: "Чтобы вернуть файл, скажите ИИ: «Верни как было» — и назовите его.",
    diff: "Что изменилось",
    noDiff: {
      "no-copy": "Сравнить не с чем: одна из версий не сохранилась.",
      "too-large": "Изменений слишком много, чтобы показать их здесь.",
      "not-text": "Это не текст, поэтому сравнения нет.",
      "secret": "Сравнение скрыто: в файле может быть пароль или ключ.",
    },
    places: {
      missing: "не найден",
      deleted: "удалён в другой задаче",
      outside: "ссылка за пределы проекта",
      folder: "папка",
    },
  },
  htmlOrServe: "Выберите что-то одно: --html или доску в браузере (--open, --serve).",
  portNeedsServe: "--port действует только вместе с --open или --serve.",
  badPort: (value: string): string => `Для --port нужно целое число от 0 до 65535, а не «${value}».`,
  serving: (url: string): string =>
    `Доска открыта: ${url}\nОна видна только на этом компьютере. Чтобы остановить её, закройте это окно или нажмите Ctrl+C.`,
  noBrowser: "Браузер запустить не удалось. Откройте его сами и вставьте этот адрес.",
  portTaken: (port: number): string =>
    `Порт ${port} занят другой программой. Назовите другой или уберите --port, и доска найдёт свободный.`,
  forbidden: (): string =>
    "Система не разрешает открыть порт. Так бывает в песочнице ИИ и с портами меньше 1024. " +
    `Запустите команду в обычном терминале без --port или сохраните страницу в файл: ${tfw`board --html`}`,
  wrongHost: (url: string): string => `Доска открывается только по адресу ${url}`,
  readOnly: "Доска только показывает проект и ничего в нём не меняет.",
  notFound: "Такой страницы нет.",
});
