import { type Language, language } from "../language.ts";

/** How one term is written: in Russian, in English, then any other spelling that is read. */
type Spellings = readonly [ru: string, en: string, ...other: string[]];

/** The form in which names are compared: case, `ё`, emphasis, Unicode form and spacing do not matter. */
export function fold(text: string): string {
  return text.normalize("NFC").toLowerCase().replaceAll("ё", "е").replace(/[*_`\u00AD\u200B-\u200D\u2060\uFEFF]/g, "")
    .replace(/\s+/g, " ").trim();
}

/** A closed set of terms. Each is written in the current language and read in any. */
export class Vocabulary<Term extends string> {
  #exact?: Map<string, Term>;
  #folded?: Map<string, Term>;

  constructor(readonly spellings: Readonly<Record<Term, Spellings>>) {}

  get terms(): Term[] {
    return Object.keys(this.spellings) as Term[];
  }

  read(text: string): Term | undefined {
    // Most names are typed exactly, and folding is the main cost of reading a record.
    const exact = (this.#exact ??= this.#index((name) => name)).get(text);
    // No name is empty, or starts with a digit or a box, as the log's entries and the criteria do.
    if (exact !== undefined || /^(?:$|[\d[])/.test(text)) return exact;
    return (this.#folded ??= this.#index(fold)).get(fold(text));
  }

  #index(keyOf: (name: string) => string): Map<string, Term> {
    const index = new Map<string, Term>();
    for (const term of this.terms) for (const name of this.spellings[term]) index.set(keyOf(name), term);
    return index;
  }

  write(term: Term, wanted: Language = language): string {
    return this.spellings[term][wanted === "ru" ? 0 : 1];
  }

  /** The language of one spelling of a term; `undefined` for one such as `ID`, which either language may use. */
  languageOf(term: Term, text: string): Language | undefined {
    if (/[а-я]/.test(fold(text))) return "ru";
    const [ru, en] = this.spellings[term];
    return ru !== en && fold(text) === fold(en) ? "en" : undefined;
  }
}
