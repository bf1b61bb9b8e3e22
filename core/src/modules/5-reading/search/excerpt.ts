import type { Mark } from '@askloom/sdk/contract';

const LENGTH = 200;

/** A cut moves this far to fall between words. */
const REACH = 20;

/** The marks that decide on an excerpt lie within this, so that no cut reaches them. */
const SPAN = LENGTH - 2 * REACH;

const graphemes = new Intl.Segmenter();

/** The earliest stretch that has the most different terms. */
function richestStretch(marks: Mark[]): Omit<Mark, 'term'> {
  let best = { start: 0, end: 0, terms: 0 };
  marks.forEach(({ start }, first) => {
    const terms = new Set<number>();
    for (const { end, term } of marks.slice(first)) {
      if (end - start > SPAN && terms.size > 0) break;
      if (terms.add(term).size > best.terms) best = { start, end: Math.min(end, start + SPAN), terms: terms.size };
    }
  });
  return best;
}

/** Where the character that a reader sees at this place begins, be it an emoji or a letter with accents. */
function startOfCharacter(text: string, at: number): number {
  const from = Math.max(0, at - REACH);
  return from + (graphemes.segment(text.slice(from, at + 2)).containing(at - from)?.index ?? 0);
}

function cutBefore(text: string, at: number): number {
  if (at <= 0) return 0;
  const space = text.slice(at - 1, at + REACH).indexOf(' ');
  return space < 0 ? startOfCharacter(text, at) : at + space;
}

function cutAfter(text: string, at: number): number {
  if (at >= text.length) return text.length;
  const space = text.slice(at - REACH, at + 1).lastIndexOf(' ');
  return space < 0 ? startOfCharacter(text, at) : at - REACH + space;
}

/** The part of a text that shows the most terms, or else its start, with the marks that fall in it. */
export function excerptOf(text: string, marks: Mark[]): { text: string; marks: Mark[] } {
  const stretch = richestStretch(marks);
  const centred = Math.floor((stretch.start + stretch.end - LENGTH) / 2);
  const from = stretch.end <= LENGTH - REACH ? 0 : Math.max(0, Math.min(centred, text.length - LENGTH));
  const [start, end] = [cutBefore(text, from), cutAfter(text, from + LENGTH)];

  const opening = start > 0 ? '…' : '';
  const placeOf = (at: number): number => Math.min(Math.max(at, start), end) - start + opening.length;
  return {
    text: `${opening}${text.slice(start, end)}${end < text.length ? '…' : ''}`,
    marks: marks
      .filter((mark) => mark.end > start && mark.start < end)
      .map((mark) => ({ ...mark, start: placeOf(mark.start), end: placeOf(mark.end) })),
  };
}
