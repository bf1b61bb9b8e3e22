import type { Statement } from '@askloom/sdk/server';
import { type SearchIndex, titleToken, type Wanted } from './search-index';
import type { Term } from './tokens';

type Reader = (statement: Statement) => Promise<{ id?: number; list?: string | null }[]>;

/** Ranking costs a few microseconds a match, so it is done for at most this many times the ids wanted. */
const OVERSHOOT = 5;
const MOST_RANKED = 2000;
/** PostgreSQL reads through the posts between one such title and the next. */
const MOST_BY_TITLE = 400;
/** Among several spaces, it also reads through all the others' posts. One space it finds by its index. */
const MOST_BY_TITLE_AMONG_SPACES = 100;
/** For the same reason, it goes past the site's newest matches only until it has this many. */
const FEWEST_AMONG_SPACES = 200;

const newestFirst = (list?: string | null): number[] =>
  (JSON.parse(`[${list ?? ''}]`) as number[]).sort((a, b) => b - a);

/**
 * The best matches, at a cost that does not grow with the site. Where too many posts match to rank them,
 * the words cannot tell them apart anyway: those with every word in the title come first, then the newest.
 * That is judged by the whole site, but only the wanted spaces' posts count towards the limit.
 */
export async function rank(index: SearchIndex, read: Reader, terms: Term[], wanted: Wanted): Promise<number[]> {
  const { match, limit, spaceIds = [] } = wanted;
  const idsOf = async (statement: Statement): Promise<number[]> =>
    (await read(statement)).flatMap(({ id, list }) => id ?? newestFirst(list));
  const bound = Math.min(OVERSHOOT * limit, MOST_RANKED);
  const groups = match === 'all' ? [terms] : terms.map((term) => [term]);
  const common = await idsOf(index.exceeding(groups, bound));
  if (common.length === 0) return idsOf(index.search(terms, wanted));

  const rare = match === 'all' ? [] : terms.filter((_, place) => !common.includes(place));
  const inTitle = terms.map((term) => ({ ...term, tokens: term.tokens.map(titleToken) }));
  const mostByTitle = spaceIds.length > 1 ? MOST_BY_TITLE_AMONG_SPACES : MOST_BY_TITLE;
  const found = new Set(
    await idsOf(index.newest(inTitle, { ...wanted, match: 'all', limit: Math.min(limit, mostByTitle) })),
  );
  const fillTo = async (count: number, statement: Statement): Promise<void> => {
    if (found.size >= count) return;
    for (const id of await idsOf(statement)) if (found.size < count) found.add(id);
  };
  if (rare.length > 0) await fillTo(limit, index.search(rare, wanted));
  if (match === 'any') await fillTo(limit, index.newest(inTitle, wanted));
  const fewest = spaceIds.length > 1 ? Math.min(limit, FEWEST_AMONG_SPACES) : limit;
  if (fewest < limit) await fillTo(limit, index.recent(terms, { match, limit, spaceIds }));
  await fillTo(fewest, index.newest(terms, { ...wanted, limit: fewest }));
  return [...found].slice(0, limit);
}
