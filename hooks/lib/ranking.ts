// Load this with `import()`. It imports only libraries, so it splits no other part of the bundle.
import { stemmer as stemEnglish } from "@orama/stemmers/english";
import { stemmer as stemRussian } from "@orama/stemmers/russian";
import { stopwords as englishStopWords } from "@orama/stopwords/english";
import { stopwords as russianStopWords } from "@orama/stopwords/russian";
import MiniSearch from "minisearch";

/** A word counts for more in the heading than in the body. */
export interface Searchable {
  heading: string;
  body: string;
}

export interface Match<T> {
  item: T;
  score: number;
  /** The stems of the query that were found. */
  found: string[];
}

const STOP_WORDS = new Set([...russianStopWords, ...englishStopWords, "a", "s"]);
/** Letters and digits, with their marks. Looking a character up in Unicode's classes is slow, so the usual ones skip it. */
const WORD = /(?:[A-Za-zА-я\d]|(?![\0-\x7F])[\p{L}\p{N}])(?:[A-Za-zА-я\d]+|(?![\0-\x7F])[\p{L}\p{N}\p{M}])*/gu;
/** All forms of a word are taken to share this many first letters. */
const START = 2;

/** Words to look for, in any of their Russian or English forms. */
export class Query {
  readonly stems: readonly string[];
  readonly #starts: Set<string>;
  /** The stem that each root of the query's words stands for. */
  readonly #stemOfRoot: Map<string, string>;
  readonly #terms = new Map<string, string | null>();

  constructor(text: string) {
    const words = wordsOf(text).map(plain).filter((word) => !STOP_WORDS.has(word));
    this.stems = [...new Set(words.map(stem))];
    this.#stemOfRoot = new Map(words.flatMap((word) => rootsOf(word).map((root) => [root, stem(word)])));
    for (const stem of this.stems) this.#stemOfRoot.set(stem, stem);
    this.#starts = new Set(this.stems.map((stem) => stem.slice(0, START)));
  }

  /** The items that have any of the words, best first; among equals, the later item. */
  rank<T extends Searchable>(items: readonly T[]): Match<T>[] {
    const index = new MiniSearch<Searchable & { id: number }>({
      fields: ["heading", "body"],
      tokenize: wordsOf,
      processTerm: (word) => this.#termOf(word),
    });
    items.forEach(({ heading, body }, id) => index.add({ id, heading, body }));
    return index.search(this.stems.join(" "), {
      processTerm: (stem) => stem,
      boost: { heading: 3 },
      // A stemmer leaves "approve" apart from "approval" at times. A number or a code must be exact.
      prefix: (stem) => stem.length >= 4 && !/\d/.test(stem),
      fuzzy: (stem) => stem.length >= 5 && !/\d/.test(stem) && 0.25,
    }).sort((a, b) => b.score - a.score || b.id - a.id)
      .map(({ id, score, queryTerms }) => ({ item: items[id]!, score, found: queryTerms }));
  }

  /** An index serves one query, so a word that cannot match is left out before it is stemmed. */
  #termOf(typed: string): string | null {
    let term = this.#terms.get(typed);
    if (term === undefined) {
      const word = plain(typed);
      const mayMatch = this.#starts.has(word.slice(0, START)) && !STOP_WORDS.has(word);
      const roots = mayMatch ? rootsOf(word) : [];
      term = roots.map((root) => this.#stemOfRoot.get(root)).find(Boolean) ?? roots[0] ?? null;
      this.#terms.set(typed, term);
    }
    return term;
  }
}

/** Whether a text has each of these words in some form. Unlike a {@link Query}, it skips no word and accepts no near miss. */
export function hasAllWords(text: string, words: string): boolean {
  const [wanted, present] = [words, text].map((each) => wordsOf(each).map(plain).map(sureRootsOf));
  return wanted!.length > 0 && wanted!.every((roots) => present!.flat().some((root) => roots.includes(root)));
}

function wordsOf(text: string): string[] {
  return text.match(WORD) ?? [];
}

/** Without case, the dots of `ё` or a stress mark. */
function plain(word: string): string {
  return word.normalize("NFC").toLowerCase().replaceAll("ё", "е").replaceAll("\u0301", "");
}

/** The stem, then the word as if it had no ending. The stemmer cuts one off «лимит» and «музей», which have none. */
function sureRootsOf(word: string): string[] {
  return [stem(word), word.replace(/й$/, "")];
}

/** Adds a guess: «рынок» loses a vowel in «рынка», but «банок» is no form of «банк». */
function rootsOf(word: string): string[] {
  return [...sureRootsOf(word), word.replace(/(?<=..)[ео](?=[клнц]$)/, "")];
}

function stem(word: string): string {
  return /[а-я]/.test(word) ? stemRussian(word) : stemEnglish(word);
}
