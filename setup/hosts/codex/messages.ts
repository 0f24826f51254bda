import { catalog } from "../../../hooks/lib/language.ts";

export const codexSetupMessages = catalog("codexSetup", {
  notes: {
    newEntries: "В .codex/hooks.json добавлены новые хуки TFW. Codex начнёт запускать их после команды trust.",
    fastHooks:
      "В Windows хуки будут запускаться быстрее. Их записи изменились, поэтому каждому коллеге нужно заново выполнить trust: до тех пор Codex на его компьютере молча пропускает проверки TFW.",
    otherEntries: (copy: string): string =>
      `В .codex/hooks.json были устаревшие или изменённые записи TFW. На новые записи прежнее разрешение Codex не действует, поэтому выполнить trust заново нужно и каждому коллеге. Копия файла: ${copy}.`,
    othersNeedTrust: (events: readonly string[]): string =>
      `Ваши собственные хуки (${
        events.join(", ")
      }) сдвигаются в .codex/hooks.json, а Codex помнит разрешение по месту в файле. ` +
      "Разрешите их заново: запустите codex в папке проекта и введите /hooks.",
    reEncoded: "Codex читает .codex/hooks.json только в UTF-8 без BOM, поэтому кодировка файла меняется на эту.",
    sandboxRemoved:
      "Из .codex/config.toml убираются строки TFW о песочнице: они отменяли ваши собственные настройки Codex. Чтобы ИИ вёл записи без подтверждений, открывайте корень проекта, а не вложенную папку.",
    overridden:
      "Codex прочитает AGENTS.override.md вместо AGENTS.md и не увидит правил TFW. Перенесите его текст в AGENTS.md, а сам файл удалите.",
    notUtf8: (encoding: string): string =>
      `AGENTS.md сохранён в кодировке ${encoding}, а Codex читает только UTF-8 и не увидит правил TFW. Пересохраните файл в UTF-8.`,
    tooLong:
      "Codex читает только первые 32 КБ файла AGENTS.md, и правила TFW в них не помещаются. Сократите свой текст или перенесите блок TFW в начало файла.",
  },

  refusals: {
    malformed: (problem: string): string =>
      `Ничего не изменено: Codex не сможет прочитать .codex/hooks.json (${problem}). Исправьте или переименуйте этот файл и повторите.`,
    hooksProblems: {
      syntax: (line: number): string =>
        `ошибка JSON в строке ${line}; комментарии и лишние запятые тоже не допускаются`,
      repeated: (key: string): string => `ключ «${key}» указан дважды`,
      shape: (key: string | undefined): string =>
        key === undefined ? "в нём должен быть объект с ключом «hooks»" : `ключ «${key}» лишний или заполнен неверно`,
    },
  },
});
