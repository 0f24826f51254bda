export const setup = {
  about: {
    build: "Собрать hooks/ и дополнить папки редакций до готовых проектов.",
  },
  built: (folders: readonly string[]): string => `Собрано: ${folders.join(", ")}.`,
};
