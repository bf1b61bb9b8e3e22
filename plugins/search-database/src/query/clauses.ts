// What a query asks of the index.
import { type Analyzer, partTerm } from '../text/analyzer';
import { piecesOf } from '../text/identifiers';
import { FILLER, fold, type Word, wordsIn } from '../text/words';

/** What each kind of match is worth, where the word itself or another form of it is 1. */
export const WORTH = {
  /** For a word such as "how" or "my". */
  filler: 0.6,
  /** For one in quotation marks. */
  quoted: 1.3,
  /** As part of an identifier. */
  part: 0.5,
  /** An identifier's parts, each somewhere in the post. */
  pieces: 0.12,
  /** The start of a longer word, and a near word. */
  completion: 0.8,
  correction: 0.5,
  /** The rest come on top: for the very form that was typed, a compound as such, and two words together in a title. */
  exact: 0.1,
  compound: 0.3,
  pair: 0.1,
};

export interface Choice {
  term: string;
  /** In a post that has none of the choices before it. */
  worth: number;
  /** In a post that has. */
  bonus?: number;
}

/** One word of a query, or two characters of a script without spaces. */
export interface Clause {
  typed: string;
  exact: string;
  /** The terms that can stand for it, best first. */
  choices: Choice[];
  /** For an identifier: the terms that can stand for each of its parts. */
  pieces: string[][];
  isFiller: boolean;
  isQuoted: boolean;
  isRequired: boolean;
  isUnspaced: boolean;
}

/** Two neighbouring words. A post that has them as a compound has both. */
export interface Link extends Choice {
  clauses: Clause[];
}

export interface Query {
  clauses: Clause[];
  links: Link[];
  /** The one that was typed last, unless something other than a `*` ends it. */
  open?: Clause;
}

export function choicesFor(analyzer: Analyzer, word: string, worth = 1): Choice[] {
  const { forms } = analyzer.analyze(word);
  return [
    ...forms.map((term, index) => ({ term, worth, bonus: index > 0 && term === forms.at(-1) ? WORTH.exact : 0 })),
    ...forms.map((form) => ({ term: partTerm(form), worth: worth * WORTH.part })),
  ];
}

function clauseFor(analyzer: Analyzer, typed: string, { isUnspaced }: Word): Clause {
  const termsOf = (piece: string): string[] => choicesFor(analyzer, piece).map(({ term }) => term);
  return {
    typed,
    exact: isUnspaced ? fold(typed) : analyzer.analyze(typed).exact,
    choices: isUnspaced ? [{ term: fold(typed), worth: 1 }] : choicesFor(analyzer, typed),
    pieces: piecesOf(typed).map(termsOf),
    isFiller: FILLER.has(typed.toLowerCase()),
    isQuoted: false,
    isRequired: false,
    isUnspaced,
  };
}

export function parseQuery(analyzer: Analyzer, words: string[], phrases: string[], isStrict = true): Query {
  const clauses = new Map<string, Clause>();
  const links = new Map<string, Link>();

  const read = (text: string, isPhrase: boolean): Clause | undefined => {
    const all = [...wordsIn(text)];
    let last: Clause | undefined;
    for (const [index, word] of all.entries()) {
      const [before, after] = [all[index - 1], all[index + 1]];
      const joined = analyzer.joined(before, word);
      // Without spaces, each character goes with the one before it, and is looked for alone only if it stands alone.
      if (word.isUnspaced && !joined && after && analyzer.joined(word, after)) continue;
      const made = clauseFor(analyzer, word.isUnspaced && joined ? joined : word.text, word);
      const clause = clauses.get(made.exact) ?? made;
      clauses.set(made.exact, clause);
      clause.isQuoted ||= isPhrase;
      clause.isRequired ||= isPhrase && isStrict;

      const pair = analyzer.pair(before, word);
      if (pair) links.set(pair, { term: pair, worth: WORTH.pair, bonus: WORTH.pair, clauses: [] });
      if (joined && last && !word.isUnspaced)
        links.set(joined, { term: joined, worth: 1, bonus: WORTH.compound, clauses: [last, clause] });
      last = clause;
    }
    return last;
  };
  for (const phrase of phrases) read(phrase, true);
  const text = words.join(' ');
  const last = read(text, false);

  const all = [...clauses.values()];
  // Where there is nothing else, or it is in quotes, it is what is being looked for.
  const hasOnlyFiller = all.every(({ isFiller }) => isFiller);
  for (const clause of all) clause.isFiller &&= !hasOnlyFiller && !clause.isQuoted;
  const isOpen = last && !last.isQuoted && !last.isUnspaced && text.replace(/\*$/, '').endsWith(last.typed);
  return { clauses: all, links: [...links.values()], open: isOpen ? last : undefined };
}
