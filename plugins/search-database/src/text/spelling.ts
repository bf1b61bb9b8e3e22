// Near words. The index lists its words by their first two letters and by their last two, and a slip seldom spoils both.
import distance from 'damerau-levenshtein';
import { fold } from './words';

export const headKey = (word: string): string => `^${Array.from(word).slice(0, 2).join('')}`;
export const tailKey = (word: string): string => `$${Array.from(word).slice(-2).join('')}`;

/** Where to look for a word's neighbours. The last is for two swapped letters in the middle of a short word. */
export const keysNear = (word: string): string[] => [
  headKey(word),
  tailKey(word),
  headKey(Array.from(word).toSpliced(1, 1).join('')),
];

/** How many letters may be wrong, missing, extra or swapped. A word with a digit is a name, and is taken as it is. */
export function slipsAllowed(word: string): number {
  if (word.length < 4 || /\p{N}/u.test(word)) return 0;
  return word.length < 8 ? 1 : 2;
}

const lettersLacking = (word: string, other: string): number =>
  Array.from(word).filter((letter) => !other.includes(letter)).length;

/** The words that are near a folded one, with the number of slips. */
export function nearWords(typed: string, words: Iterable<string>): { word: string; slips: number }[] {
  const allowed = slipsAllowed(typed);
  return [...words].flatMap((word) => {
    if (Math.abs(word.length - typed.length) > allowed) return [];
    const folded = fold(word);
    // Far cheaper than the distance, and it rules out nearly all.
    if (lettersLacking(typed, folded) > allowed || /\p{N}/u.test(folded)) return [];
    // People seldom get the first letter wrong, and `mail` is no misspelling of `jail`.
    const slips = distance(typed, folded).steps + (folded[0] === typed[0] || folded[0] === typed[1] ? 0 : 1);
    return slips <= allowed ? { word, slips } : [];
  });
}
