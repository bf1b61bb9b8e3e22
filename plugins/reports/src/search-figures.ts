import { DAY } from './calendar';
import { groupsOf, largestOf } from './groups';
import { type ReportsHost, type Steps, STILL_WORKING } from './host';
import { MOST_ROWS, type SearchFigures } from './report';
import type { Scope } from './scope';
import { keptSince, MOST_KEPT, type Search, searchesOf } from './search-log';

const STEP = 1000;

/** A search is about a space or a tag only if its query was limited to that. */
function isWithin({ within }: Search, { space, tag }: Scope): boolean {
  const hasTag = (id: number): boolean => within.tagIds.includes(id);
  return (!space || within.spaceId === space.id) && (!tag || [tag.id, ...tag.synonymIds].some(hasTag));
}

function byQuery(searches: Search[]): SearchFigures['foundNothing'] {
  const groups = groupsOf(searches, ({ query }) => [query]);
  const queries = largestOf(groups, MOST_ROWS).map(([query, { length: count }]) => ({ query, count }));
  return { total: searches.length, queries };
}

async function searchesOn(host: ReportsHost, day: number): Promise<Search[]> {
  // By key, since a search that is stored meanwhile shifts the steps.
  const found = new Map<string, Search>();
  for (let offset = 0; ; offset += STEP) {
    const step = await searchesOf(host).find({ where: { day }, limit: STEP, offset });
    for (const { key, document } of step) found.set(key, document);
    if (step.length < STEP) return [...found.values()];
  }
}

/** Only an admin may read every space that there ever was, so only theirs `isWhole`. */
export async function* readSearches(host: ReportsHost, scope: Scope, isWhole: boolean): Steps<SearchFigures> {
  const where = isWhole ? undefined : { isRestricted: false };
  const [oldest] = await searchesOf(host).find({ where, orderBy: 'at', limit: 1 });
  const since = Math.max(oldest?.document.at ?? Infinity, keptSince(host));
  const { createdFrom = 0, createdBefore } = scope.posts;
  const from = Math.max(createdFrom, since);
  const counts = (search: Search): boolean =>
    search.at >= from && search.at < createdBefore && (isWhole || !search.isRestricted) && isWithin(search, scope);

  const searches: Search[] = [];
  for (let day = Math.floor(from / DAY); day * DAY <= Math.min(createdBefore, host.now()); day += 1) {
    searches.push(...(await searchesOn(host, day)).filter(counts));
    yield STILL_WORKING;
  }
  return {
    total: searches.length,
    foundNothing: byQuery(searches.filter(({ hasResults }) => !hasResults)),
    notFollowed: byQuery(searches.filter(({ hasResults, isFollowed }) => hasResults && !isFollowed)),
    keptDays: host.settings.search_days,
    mostKept: MOST_KEPT,
    since: oldest ? scope.calendar.dayOf(since) : null,
    isWhole,
  };
}
