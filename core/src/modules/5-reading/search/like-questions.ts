// Questions that resemble a text or another question. The search plugin finds them, so other wording is found too.
import { setTimeout as delay } from 'node:timers/promises';
import type { SearchQuery } from '@askloom/sdk/contract';
import { type CacheDefinition, isIn, loaded, sql } from '../../../kernel/database';
import type { Site } from '../../1-base/site';
import { type Access, mayList, readableQuestions, visitorAccess } from '../../3-content/access';
import { loadPosts } from '../../3-content/posts';
import { listQuestions, loadQuestions, type Question } from '../../3-content/questions';
import { loadQuestionTags, type Tag } from '../../3-content/tags';

const CANDIDATES = 100;
const MOST_WORDS = 12;

/** A page does not wait longer than this for its sidebar. */
const PATIENCE_MS = 500;

/** Nearly every question has some of these, and not every index knows to discount them. */
const FILLER = new Set(
  `a about an and any are as at be but by can could do does for from get has have how i if in into is it its me my no not
  of on or should so than that the their there this to use using vs was way we what when where which who why will with
  without would you your`.split(/\s+/),
);

function keywordsOf(text: string): string[] {
  const words = text.toLowerCase().split(/[\s,;:!?()"“”]+/);
  return [...new Set(words.filter((word) => word !== '' && !FILLER.has(word)))].slice(0, MOST_WORDS);
}

async function rankedPosts(site: Site, query: Omit<SearchQuery, 'limit'>): Promise<number[]> {
  if (query.words.length + query.phrases.length === 0) return [];
  return (await site.plugins.hooks.search.promise({ ...query, limit: CANDIDATES })) ?? [];
}

/** The listed questions that the plugin ranks, best first. */
async function rankedQuestions(site: Site, access: Access, query: Omit<SearchQuery, 'limit'>): Promise<number[]> {
  const ranked = await rankedPosts(site, query);
  if (ranked.length === 0) return [];
  const listed = new Set(
    await site.db.backgroundReader.ids(
      sql`SELECT id FROM questions WHERE id ${isIn(ranked)} AND ${readableQuestions(access, 'listed')}`,
    ),
  );
  return [...new Set(ranked)].filter((id) => listed.has(id));
}

async function inOrder(site: Site, ids: number[]): Promise<Question[]> {
  const found = await loadQuestions(site.db, ids);
  return ids.map((id) => loaded(found, id));
}

/** For a title that is being typed. */
export async function similarQuestions(site: Site, access: Access, title: string, limit: number): Promise<Question[]> {
  const ids = await rankedQuestions(site, access, {
    words: keywordsOf(title),
    phrases: [],
    match: 'any',
    unfinished: true,
  });
  return inOrder(site, ids.slice(0, limit));
}

/** For a search that is being typed. An answer that matches stands for its question. */
export async function suggestQuestions(
  site: Site,
  access: Access,
  { words, phrases }: Pick<SearchQuery, 'words' | 'phrases'>,
  limit: number,
): Promise<Question[]> {
  const ranked = await rankedPosts(site, { words, phrases, match: 'all', unfinished: true });
  const posts = await loadPosts(site.db.backgroundReader, ranked, 'answer');
  const listed = [...posts.values()].filter((post) => mayList(access, post));
  return [...new Set(listed.map(({ question }) => question))].slice(0, limit);
}

const familiesOf = (tags: Tag[]): Set<number> => new Set(tags.map((tag) => tag.mainTagId ?? tag.id));

/** Every viewer shares it, so it is loaded as a visitor. */
const BEST_IN_TAG: CacheDefinition<number[]> = { max: 2000 };

/** The best match by words is worth as much as having all the same tags. Each next match is worth less. */
export async function relatedQuestions(
  site: Site,
  access: Access,
  question: Question,
  limit: number,
): Promise<Question[]> {
  const { db } = site;
  const ownTags = loaded(await loadQuestionTags(db, [question.id]), question.id);
  const own = familiesOf(ownTags);
  const [matches, ...inTags] = await Promise.all([
    Promise.race([
      rankedQuestions(site, access, { words: keywordsOf(question.title), phrases: [], match: 'any' }),
      delay(PATIENCE_MS, [] as number[], { ref: false }),
    ]),
    ...ownTags.map(({ slug }) =>
      db.cached(BEST_IN_TAG, slug, async () =>
        (
          await listQuestions(site, visitorAccess(site), { order: 'score', tag: slug }, { page: 1, size: 2 * limit })
        ).questions.map(({ id }) => id),
      ),
    ),
  ]);
  const byTags = inTags.flat();

  const byWords = matches.filter((id) => id !== question.id);
  const candidates = [...new Set([...byWords, ...byTags])].filter((id) => id !== question.id);
  const tags = await loadQuestionTags(db, candidates);

  const closeness = (id: number): number => {
    const shared = [...familiesOf(loaded(tags, id))].filter((family) => own.has(family)).length;
    const place = byWords.indexOf(id);
    return shared / Math.max(own.size, 1) + (place < 0 ? 0 : 4 / (4 + place));
  };
  return inOrder(site, candidates.sort((a, b) => closeness(b) - closeness(a)).slice(0, limit));
}
