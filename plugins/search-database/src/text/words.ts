// What a word is. Posts, queries and excerpts are all split here, so they agree.
import { foldText } from '@askloom/sdk/server';

const UNSPACED_SCRIPTS = ['Han', 'Hiragana', 'Katakana', 'Hangul', 'Thai', 'Lao', 'Khmer', 'Myanmar'];
const UNSPACED = String.raw`[[[${UNSPACED_SCRIPTS.map((script) => `\\p{sc=${script}}`).join('')}]&&\p{L}]ーｰ]`;
const MARK = String.raw`[\p{M}ﾞﾟ]`;
const START = String.raw`[[\p{L}\p{N}]--${UNSPACED}]`;
/** With the soft hyphen and the joiners. */
const LETTER = String.raw`[${START}\p{M}\u00ad\u200c\u200d]`;

/** As in `snake_case`, which Markdown may escape, and in `18.2.0`. */
const JOINT = String.raw`(?:(?:\\?_){1,3}|(?<=\d)\.(?=\d))`;

/** One character of a script without spaces, or a word, which may end like `c++` (also in `c++17`) or `f#`. An `'s` is passed over. */
const wordPattern = (character: string, start: string, letter: string, alphabetic: string): string =>
  String.raw`(${character})|(${start}${letter}*(?:${JOINT}${letter}+)*(?:\+\+(?!${alphabetic})|#(?!${letter}))?)(?:['’]s(?!${letter}))?`;

const WORD = new RegExp(wordPattern(`${UNSPACED}${MARK}{0,4}`, START, LETTER, String.raw`\p{L}`), 'gv');

/** The same for a text that is all ASCII, and several times as fast. */
const ASCII_WORD = new RegExp(wordPattern('(?!)', '[a-zA-Z0-9]', '[a-zA-Z0-9]', '[a-zA-Z]'), 'g');
const ASCII = /^[\0-~]*$/;

const LONGEST_WORD = 80;

export const shortened = (word: string): string =>
  word.length > LONGEST_WORD ? word.slice(0, LONGEST_WORD).toWellFormed() : word;

export interface Word {
  /** As it was written. */
  text: string;
  start: number;
  /** It is one character of a script without spaces. */
  isUnspaced: boolean;
  /** What stands between it and the word before. */
  gap: string;
}

export function* wordsIn(text: string): Generator<Word> {
  const pattern = ASCII.test(text) ? ASCII_WORD : WORD;
  for (let end = 0; ;) {
    // Another text may have been split meanwhile.
    pattern.lastIndex = end;
    const match = pattern.exec(text);
    if (!match) return;
    const { 0: whole, 1: character, 2: word = '', index: start } = match;
    yield { text: character ?? shortened(word), start, isUnspaced: !!character, gap: text.slice(end, start) };
    end = start + whole.length;
  }
}

/** Most words are ASCII, which only has its case to lose. */
export const fold = (text: string): string => (/^[ -~]*$/.test(text) ? text.toLowerCase() : foldText(text));

const JOINTS = /[\\_.]+/g;

/** The words that a phrase is compared by. Whatever joins them is left out, so `"max size"` finds `MAX_SIZE`. */
export const plainWordsOf = ({ text }: Word): string[] => fold(text).split(JOINTS);

/** A text's words with a space around each, in which a phrase's can be looked for. */
export function wordingOf(text: string): string {
  const words = Array.from(wordsIn(text), (word) => word.text);
  return ` ${(ASCII.test(text) ? words.join(' ').toLowerCase() : words.map(fold).join(' ')).replace(JOINTS, ' ')} `;
}

/** Nearly every English question has some of these. They count for less, and are not marked. */
export const FILLER = new Set(
  `a about an and any are as at be but by can could do does for from get has have how i if in into is it its me my no not
  of on or should so than that the their there this to use using vs was way we what when where which who why will with
  without would you your`.split(/\s+/),
);
