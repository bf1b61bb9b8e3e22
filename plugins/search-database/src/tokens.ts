// Both databases get these tokens ready-made, so they agree on what a word is.
import { stemmer } from 'stemmer';

const UNSPACED = '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}\\p{sc=Thai}ー';
const LETTER = `(?:(?![${UNSPACED}])[\\p{L}\\p{N}\\p{M}])`;

/** A run of a script without spaces, or a word, which may end like `c++` or `f#`. */
const PIECE = new RegExp(`([${UNSPACED}]+)|(${LETTER}+)((?:\\+\\+|#)(?!${LETTER}))?`, 'gu');

const LONGEST_WORD = 64;

const PLAIN_LETTERS: Record<string, string> = { ß: 'ss', æ: 'ae', œ: 'oe', ø: 'o', ł: 'l', đ: 'd', ı: 'i', ς: 'σ' };

/** Neither index splits at a character outside ASCII, so the symbols are spelled with their wide forms. */
const SYMBOLS: Record<string, string> = { '++': '＋＋', '#': '＃' };

function folded(text: string): string {
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\u0300-\u036f]|['’]s\b/g, '')
    .replace(/[ßæœøłđıς]/g, (letter) => PLAIN_LETTERS[letter] ?? letter)
    .normalize('NFC');
}

/** Each character with the next, and the last alone: `中文搜` gives `中文 文搜 搜`. */
function bigrams(run: string): string[] {
  return Array.from(run).map((character, index, all) => character + (all[index + 1] ?? ''));
}

function wordToken(word: string, symbol?: string): string {
  const short = Array.from(word).slice(0, LONGEST_WORD).join('');
  if (symbol) return short + SYMBOLS[symbol];
  return /^[a-z]+$/.test(short) ? stemmer(short) : short;
}

export function tokensOf(text: string): string[] {
  return [...folded(text).matchAll(PIECE)].flatMap(([, run, word = '', symbol]) =>
    run ? bigrams(run) : wordToken(word, symbol),
  );
}

/** Tokens that must follow one another. */
export interface Term {
  tokens: string[];
  /** The last token may be the start of a longer one, as a lone character is of a bigram. */
  open: boolean;
}

const LONE_CHARACTER = new RegExp(`^[${UNSPACED}]$`, 'u');
const BIGRAM = new RegExp(`^[${UNSPACED}]{2}$`, 'u');

/** Undefined for text with nothing to search for, such as punctuation. */
export function termOf(text: string): Term | undefined {
  const tokens = tokensOf(text);
  const last = tokens.at(-1);
  return last === undefined ? undefined : { tokens, open: LONE_CHARACTER.test(last) };
}

/** A sentence in a script without spaces is one long term. Its bigrams let a part of it match. */
export function partsOf(term: Term): Term[] {
  const parts = term.tokens.filter((token) => BIGRAM.test(token));
  return parts.length > 1 ? parts.map((token) => ({ tokens: [token], open: false })) : [term];
}
