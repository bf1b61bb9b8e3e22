// A click on a filter rewrites the query, and leaves the rest of it as it was typed.
import { foldText, lengthOf, LIMITS, type QueryPart, splitQuery } from '@askloom/sdk/contract';

/** A longer word is a sentence in a script without spaces, of which the start is worth keeping. */
const LONGEST_WORD = 30;

/** `parts` are the query's own, in their order. */
export function replaced(q: string, parts: QueryPart[], textOf: (part: QueryPart) => string = () => ''): string {
  return parts.reduceRight(
    (text, part) =>
      [text.slice(0, part.start).trimEnd(), textOf(part), text.slice(part.start + part.typed.length).trimStart()]
        .filter(Boolean)
        .join(' '),
    q,
  );
}

export const withAdded = (q: string, part: string): string => `${q} ${part}`.trim();

export const quoted = (text: string): string => `"${text.replace(/["“”]/g, '')}"`;

/** The query with a word in quotation marks, which is then neither corrected nor read as an exclusion. */
export function withExact(q: string, word: string): string {
  const words = splitQuery(q).filter(({ kind }) => kind === 'word');
  const same = words.filter(({ typed }) => foldText(typed) === foldText(word));
  return same.length > 0 ? replaced(q, same, ({ typed }) => quoted(typed)) : withAdded(q, quoted(word));
}

/** Gives up the last words of a query that has grown too long. Undefined if that is not enough. */
export function fitted(q: string, fieldOf?: (operator: string) => unknown): string | undefined {
  const excess = lengthOf(q) - LIMITS.searchQuery.max;
  if (excess <= 0) return q;
  const last = splitQuery(q, fieldOf).findLast(({ kind, isNegated }) => kind === 'word' && !isNegated);
  if (!last) return undefined;
  const start = lengthOf(last.typed) > LONGEST_WORD ? Array.from(last.typed).slice(0, -excess).join('') : '';
  return fitted(
    replaced(q, [last], () => start),
    fieldOf,
  );
}
