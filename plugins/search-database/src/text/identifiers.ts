// The parts of programmers' words: `fetchInvoiceTotals`, `MAX_POOL_SIZE`, `utf8`, `v18.2.0`.

interface Part {
  text: string;
  start: number;
  end: number;
}

/**
 * A capitalised or lower-case word, an abbreviation up to the next word or with its plural, or a number. Persian's
 * half space also ends a part, since many type a whole space for it.
 */
const PART = /\p{Lu}{2,}s(?!\p{Ll})|\p{Lu}+(?!\p{Ll})|\p{Lu}?[^\p{Lu}\p{N}\\_.+#\u200c]+|\p{N}+/gu;

/** A word of more parts is a key or a token, and so is a long hexadecimal number. Nobody looks for a piece of those. */
const MOST_PARTS = 12;
const HASH = /^(?=.*[a-f])(?=.*\d)[\da-f]{7,}$/i;

const LONGEST_RUN = 4;

/** Empty for an ordinary word. */
function partsOf(word: string): Part[] {
  const parts = [...word.matchAll(PART)].map(({ 0: text, index: start }) => ({
    text,
    start,
    end: start + text.length,
  }));
  return parts.length > 1 && parts.length <= MOST_PARTS && !HASH.test(word) ? parts : [];
}

/** Each part, and each few that follow one another, short of them all: `fetch`, `fetchInvoice`, `Invoice`… */
export function runsOf(word: string): Part[] {
  const parts = partsOf(word);
  return parts.flatMap(({ start }, first) =>
    parts
      .slice(first, first + Math.min(LONGEST_RUN, parts.length - 1))
      .map(({ end }) => ({ text: word.slice(start, end), start, end })),
  );
}

/** The parts as they would be written apart, with a version number in one piece: `python3.11` gives `python 3.11`. */
export function piecesOf(word: string): string[] {
  const pieces: string[] = [];
  for (const { text, start } of partsOf(word)) pieces.push(word[start - 1] === '.' ? `${pieces.pop()}.${text}` : text);
  return pieces.length > 1 ? pieces : [];
}
