import type { SearchQuery } from '@askloom/sdk/server';
import { isFilled } from './indexing';
import { searchEach } from './meilisearch';
import type { SearchHost } from './types';

/** As many as Meilisearch reads of one query. */
const MAX_TERMS = 10;

/** In Meilisearch's syntax, where a quote starts a phrase and a leading minus can exclude a word. */
function termsOf({ words, phrases }: SearchQuery): string[] {
  const plain = (text: string): string => text.replaceAll('"', ' ').replace(/(^|\s)-+/g, '$1');
  const terms = new Set([...phrases.map((phrase) => `"${plain(phrase)}"`), ...words.map(plain)]);
  // Punctuation alone is an empty query, which matches every post.
  return [...terms].filter((term) => /[\p{L}\p{N}]/u.test(term)).slice(0, MAX_TERMS);
}

/** The posts that are in the most rankings come first, and among those the best placed. */
function merged(rankings: number[][]): number[] {
  const totals = new Map<number, { matches: number; places: number }>();
  for (const ranking of rankings) {
    for (const [place, id] of ranking.entries()) {
      const { matches = 0, places = 0 } = totals.get(id) ?? {};
      totals.set(id, { matches: matches + 1, places: places + place });
    }
  }
  return [...totals].sort(([, a], [, b]) => b.matches - a.matches || a.places - b.places).map(([id]) => id);
}

/** Throws whenever it has no full answer, so that the bundled search stands in. */
export async function findPosts(query: SearchQuery, host: SearchHost): Promise<number[]> {
  if (!host.settings.url) throw new Error('No server address has been saved');
  if (!(await isFilled(host))) throw new Error('The index has not been filled yet');
  const terms = termsOf(query);
  if (terms.length === 0) return [];

  // Meilisearch has no "or": even its loosest strategy needs one of the words. So each term is a query of its own.
  const texts = query.match === 'all' ? [terms.join(' ')] : terms;
  return merged(await searchEach(host, texts, query.limit)).slice(0, query.limit);
}
