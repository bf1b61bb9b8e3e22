import { formsIn } from './word-forms';

const CONTEXT = 100;

/** Ranking ignores endings, so a term that is not there in a known form is looked for by its start. */
const STEM_LENGTH = 4;

/** Terms may be the start of a word, and forms must be a whole one. */
function firstMatch(text: string, terms: string[], forms: string[] = []): number | undefined {
  const starts = terms.map((term) => (/^\w/.test(term) ? '\\b' : '') + term.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  const pattern = [...starts, ...forms.map((form) => `\\b${form}\\b`)].join('|');
  return new RegExp(pattern, 'i').exec(text)?.index;
}

/** The text on either side of the first term that it holds, or else its start. */
export function excerptAround(text: string, terms: string[]): string {
  const stems = terms.map((term) => term.slice(0, STEM_LENGTH));
  const at = firstMatch(text, terms, formsIn(text, terms)) ?? firstMatch(text, stems) ?? 0;
  const start = Math.max(0, at - CONTEXT);
  const end = start + 2 * CONTEXT + STEM_LENGTH;

  let excerpt = text.slice(start, end);
  // A cut goes back to the nearest space, if one is near, and never through a character.
  if (start > 0) excerpt = `…${excerpt.replace(/^\S{0,20} |^[\uDC00-\uDFFF]/, '')}`;
  if (end < text.length) excerpt = `${excerpt.replace(/ \S{0,20}$|[\uD800-\uDBFF]$/, '')}…`;
  return excerpt;
}
