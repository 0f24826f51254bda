/** The first few items, and how many more there are. */
export function few(items: readonly string[], limit: number = 3, separator: string = ", "): string {
  const more = items.length - limit;
  return items.slice(0, limit).join(separator) + (more > 0 ? ` и ещё ${more}` : "");
}
