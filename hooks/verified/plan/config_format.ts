export type ConfigFormat = "json" | "yaml" | "toml" | "ini" | "env";

const FORMATS: readonly (readonly [RegExp, ConfigFormat])[] = [
  [/\.jsonc?$/i, "json"],
  [/\.ya?ml$/i, "yaml"],
  [/\.toml$/i, "toml"],
  [/\.(?:ini|cfg|conf)$/i, "ini"],
  [/\.(?:env(?:\.\w+)?|properties)$/i, "env"],
];

export function configFormat(path: string): ConfigFormat | undefined {
  return FORMATS.find(([name]) => name.test(path))?.[1];
}
