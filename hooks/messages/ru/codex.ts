export const codex = {
  cannotStart: (program: string, detail: string): string =>
    `Codex не запускается из ${program} (${detail}). Переустановите его или укажите другой путь в CODEX_BIN.`,
  exited: (detail: string): string =>
    `Codex завершился, не ответив${detail && ` (${detail})`}. Исправьте названную им ошибку или обновите Codex.`,
  silent: (request: string, seconds: number): string =>
    `Codex не ответил на запрос ${request} за ${seconds} с. Повторите команду; если не поможет, обновите Codex.`,
  refused: (request: string, detail: string): string =>
    `Codex отклонил запрос ${request} (${detail}). Исправьте названную им ошибку или обновите Codex.`,
};
