/** Full-width letters, odd spaces and invisible characters are ways around a list. */
const plain = (text: string): string =>
  text
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .toLowerCase()
    .replace(/\s+/g, ' ');

/** A letter of a script that puts spaces between its words. Only such a word has ends to look for. */
const LETTER = String.raw`(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Hangul}])[\p{L}\p{N}]`;
const IS_LETTER = new RegExp(LETTER, 'u');
const LONGEST_WORD = 40;

function patternFor(entry: string): RegExp {
  const parts = entry.split(/\*+/).map((part) => part.replace(/[$()+.?[\\\]^{|}]/g, '\\$&'));
  const characters = Array.from(entry);
  const start = IS_LETTER.test(characters[0] ?? '') ? `(?<!${LETTER})` : '';
  const end = IS_LETTER.test(characters.at(-1) ?? '') ? `(?!${LETTER})` : '';
  return new RegExp(start + parts.filter(Boolean).join(`\\S{0,${LONGEST_WORD}}?`) + end, 'u');
}

/** The first entry of an admin's list that is in the text, as a whole word. */
export function findListed(list: string, text: string): string | undefined {
  const searched = plain(text);
  return list
    .split(/[\r\n,;，、]/)
    .map((entry) => plain(entry).trim())
    .find((entry) => /[^*]/.test(entry) && patternFor(entry).test(searched));
}
