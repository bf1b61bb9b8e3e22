// Questions that resemble a text. The search plugin finds them, so other wording is found too.
import type { SearchQuery } from '@askloom/sdk/contract';
import { isIn, loaded, sql } from '../../../kernel/database';
import type { Site } from '../../1-base/site';
import { type Access, mayList, readableQuestions } from '../../3-content/access';
import { loadPosts } from '../../3-content/posts';
import { loadQuestions, type Question } from '../../3-content/questions';
import { type Query, rankPosts } from './rank';

const CANDIDATES = 100;
const MOST_WORDS = 12;

/** Nearly every question has some of these, and not every index knows to discount them. */
const FILLER = new Set(
  `a about an and any are as at be but by can could do does for from get has have how i if in into is it its me my no not
  of on or should so than that the their there this to use using vs was way we what when where which who why will with
  without would you your`.split(/\s+/),
);

export function keywordsOf(text: string): string[] {
  const words = text.toLowerCase().split(/[\s,;:!?()"“”]+/);
  return [...new Set(words.filter((word) => word !== '' && !FILLER.has(word)))].slice(0, MOST_WORDS);
}

/** Undefined if no search plugin has answered. */
export async function rankedPosts(
  site: Site,
  access: Access,
  query: Omit<Query, 'limit'>,
): Promise<number[] | undefined> {
  if (query.words.length + query.phrases.length === 0) return [];
  return rankPosts(site, access, { ...query, limit: CANDIDATES });
}

/** Those of the ranked posts that are questions, in their order. */
export async function questionsAmong(
  site: Site,
  access: Access,
  among: 'listed' | 'published',
  ranked: number[] = [],
): Promise<number[]> {
  if (ranked.length === 0) return [];
  const found = new Set(
    await site.db.backgroundReader.ids(
      sql`SELECT id FROM questions WHERE id ${isIn(ranked)} AND ${readableQuestions(access, among)}`,
    ),
  );
  return [...new Set(ranked)].filter((id) => found.has(id));
}

export async function inOrder(site: Site, ids: number[]): Promise<Question[]> {
  const found = await loadQuestions(site.db, ids);
  return ids.map((id) => loaded(found, id));
}

/** For a title that is being typed. */
export async function similarQuestions(site: Site, access: Access, title: string, limit: number): Promise<Question[]> {
  const { all, idsAt } = access.spaces;
  // The call does not say where it will be asked.
  const isRestricted = idsAt.ask.some((id) => all.get(id)?.isRestricted);
  const words = keywordsOf(title);
  const ranked = await rankedPosts(site, access, { words, phrases: [], match: 'any', unfinished: true, isRestricted });
  const ids = await questionsAmong(site, access, 'listed', ranked);
  return inOrder(site, ids.slice(0, limit));
}

/** For a search that is being typed. An answer that matches stands for its question. */
export async function suggestQuestions(
  site: Site,
  access: Access,
  { words, phrases }: Pick<SearchQuery, 'words' | 'phrases'>,
  limit: number,
): Promise<Question[]> {
  const ranked = await rankedPosts(site, access, { words, phrases, match: 'all', unfinished: true });
  const posts = await loadPosts(site.db.backgroundReader, ranked ?? [], 'answer');
  const listed = [...posts.values()].filter((post) => mayList(access, post));
  return [...new Set(listed.map(({ question }) => question))].slice(0, limit);
}
