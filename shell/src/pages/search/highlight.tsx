import type { ReactNode } from 'react';

/** Marks the places where a text holds one of the terms. */
export function Highlight({ text, terms }: { text: string; terms: string[] }): ReactNode {
  if (terms.length === 0) return text;
  const patterns = terms
    .toSorted((a, b) => b.length - a.length)
    // A term starts a word, as it does for the search itself, so that "a" does not light up every word.
    .map(
      (term) =>
        (/^\w/.test(term) ? '\\b' : '') +
        term.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&') +
        (/^\w{1,2}$/.test(term) ? '\\b' : ''),
    );
  return text
    .split(new RegExp(`(${patterns.join('|')})`, 'i'))
    .map((part, index) => (index % 2 === 1 ? <mark key={index}>{part}</mark> : part));
}
