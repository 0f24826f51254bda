const PLAIN = /^(?!(?:true|false|null|yes|no|on|off|y|n)$)\p{L}[\p{L}\d_./ -]*(?<! )$/iu;

/**
 * Block YAML in which every text that is not plainly a word is a JSON string. The library's `stringify`
 * takes as long as ten starts of Deno for a thousand steps. Fields that are `undefined` are left out.
 */
export function toYaml(value: object): string {
  return `${block(value, "").slice(1)}\n`;
}

function block(value: object, indent: string): string {
  let text = "";
  for (const [key, item] of Object.entries(value)) {
    if (item === undefined) continue;
    const nested = typeof item === "object" && item !== null ? block(item, `${indent}  `) : "";
    if (Array.isArray(value)) text += `\n${indent}- ${nested.trimStart() || scalar(item)}`;
    else text += `\n${indent}${scalar(key)}:${nested || ` ${scalar(item)}`}`;
  }
  return text;
}

function scalar(value: unknown): string {
  return typeof value === "string" && PLAIN.test(value) ? value : JSON.stringify(value);
}
