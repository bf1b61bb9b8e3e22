// A plugin with only `search.query` does not weigh words, so it is asked in steps, from strict to loose.
import type { SearchQuery, SearchRequest } from '@askloom/sdk/contract';

const MOST_KEYWORDS = 12;

/** Nearly every question has some of these, and not every index knows to discount them. */
const FILLER = new Set(
  `a about an and any are as at be but by can could do does for from get has have how i if in into is it its me my no not
  of on or should so than that the their there this to use using vs was way we what when where which who why will with
  without would you your`.split(/\s+/),
);

function keywordsOf(text: string): string[] {
  const words = text.toLowerCase().split(/[\s,;:!?()"“”]+/);
  return [...new Set(words.filter((word) => word !== '' && !FILLER.has(word)))].slice(0, MOST_KEYWORDS);
}

/** The queries to try, until one finds something. */
export function simpleQueriesFor(request: SearchRequest): SearchQuery[] {
  const { purpose, raw, text, words, phrases, spaceIds, sourceSpaceIds, limit } = request;
  const all: SearchQuery = { purpose, raw, words, phrases, spaceIds, sourceSpaceIds, limit, match: 'all' };
  const begun = { ...all, unfinished: true };
  if (purpose === 'suggest') return [begun];
  // The search box suggests posts for half a word, so sending that must find them too.
  if (purpose === 'search') return [all, ...(words.length > 0 ? [begun] : []), { ...all, match: 'any' }];

  const keywords = keywordsOf(text);
  return keywords.length > 0 ? [{ ...(purpose === 'similar' ? begun : all), words: keywords, match: 'any' }] : [];
}
