// Turns words into terms, which are what the index is looked up by.
import { runsOf } from './identifiers';
import { type Language, stemsOf } from './stems';
import { fold, shortened, type Word } from './words';

/** Raise it when the same text would get other terms. What was indexed before is then indexed again. */
const VERSION = 1;

const MOST_REMEMBERED = 20_000;

/** Between the words of `e-mail`, `node.js`, `std::vector` and `don't`. */
const JOINERS = new Set(['-', '.', '::', '/', "'", '’']);

interface Analysis {
  /** The word itself, folded and without underscores or the `v` of a version. */
  exact: string;
  /** Its stems, and `exact` last. Two words match if they share one. */
  forms: string[];
  /** The terms of an identifier's parts, and where each is in it. */
  parts: { term: string; start: number; end: number }[];
}

/** Parts have terms of their own, so that `java` counts for less in `JavaScript`, and `-java` spares it. */
export const partTerm = (form: string): string => `·${form}`;

const exactOf = (word: string): string => shortened(fold(word).replace(/[\\_]|^v(?=\d+\.\d)/g, ''));

export class Analyzer {
  /** Analyzers with the same name give the same terms. */
  readonly name: string;
  private readonly remembered = new Map<string, Analysis>();

  constructor(private readonly languages: Language[]) {
    this.name = [VERSION, ...languages].join(' ');
  }

  analyze(given: string): Analysis {
    const known = this.remembered.get(given);
    if (known) return known;
    // A slice of a string keeps all of that string in memory.
    const word = structuredClone(given);
    const analysis = {
      exact: exactOf(word),
      forms: this.formsOf(word),
      parts: runsOf(word).flatMap(({ text, start, end }) =>
        this.formsOf(text).map((form) => ({ term: partTerm(form), start, end })),
      ),
    };
    if (this.remembered.size >= MOST_REMEMBERED) this.remembered.clear();
    this.remembered.set(word, analysis);
    return analysis;
  }

  /** The term of two words that are written as one: a compound, or two characters of a script without spaces. */
  joined(before: Word | undefined, word: Word): string | undefined {
    if (before?.isUnspaced !== word.isUnspaced) return undefined;
    const isJoined = word.isUnspaced ? word.gap === '' : JOINERS.has(word.gap);
    return isJoined ? this.analyze(before.text).exact + this.analyze(word.text).exact : undefined;
  }

  /** The term of two words that follow one another in a title. */
  pair(before: Word | undefined, word: Word): string | undefined {
    if (!before || word.isUnspaced) return undefined;
    return `${this.analyze(before.text).forms[0]} ${this.analyze(word.text).forms[0]}`;
  }

  private formsOf(word: string): string[] {
    const exact = exactOf(word);
    return [...new Set(stemsOf(word, this.languages).filter((stem) => stem !== exact)), exact];
  }
}
