const PLAIN_LETTERS: Record<string, string> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ı: 'i',
  ς: 'σ',
  // Arabic and Persian.
  ٱ: 'ا',
  ة: 'ه',
  ى: 'ي',
  ی: 'ي',
  ک: 'ك',
};

const SPECIAL_LETTER = new RegExp(`[${Object.keys(PLAIN_LETTERS).join('')}]`, 'g');

/** Accents, but not the breve of `й`, which is a letter of its own. Then Hebrew's and Arabic's points, and hamza. */
const OPTIONAL_MARK = /(?<!и)\u0306|[\u0300-\u0305\u0307-\u036f]|(?=\p{M})[\u0591-\u05c7\u0610-\u0670]/gu;

/** Arabic's stretching line, the soft hyphen, and the joiners and direction marks that are typed or pasted unseen. */
const FILLER = /[\u0640\u00ad\u200c-\u200f]/g;

const ARABIC_DIGIT = /[\u0660-\u0669\u06f0-\u06f9]/g;

/**
 * Gives one form to the spellings that readers treat as the same: without case, accents, vowel points or wide forms.
 * So `Café` matches `cafe`, `ёлка` matches `елка`, and `إعدادات` matches `اعدادات`. Fold both sides, then compare.
 */
export function foldText(text: string): string {
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(OPTIONAL_MARK, '')
    .replace(FILLER, '')
    .replace(ARABIC_DIGIT, (digit) => String(digit.charCodeAt(0) % 16))
    .replace(SPECIAL_LETTER, (letter) => PLAIN_LETTERS[letter] ?? letter)
    .normalize('NFC');
}
