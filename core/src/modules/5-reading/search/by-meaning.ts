// Asks the searches by meaning, which a search never depends on.
import { LRUCache } from 'lru-cache';
import type { PluginFolder, Searcher } from '../../../host';
import { MINUTE } from '../../../kernel/clock';
import type { Site } from '../../1-base/site';
import { candidatesAmong, passingIds } from './candidates';
import type { Candidate, Search } from './model';
import { narrowsPosts } from './parse-query';
import { Patience } from './patience';
import { partFor, requestOf } from './request';

/** A hosted model usually embeds a query in 150 to 400 ms. */
const WAIT_MS = 600;

/** Every post is somewhat near in meaning, so only the nearest count. */
const LIMIT = 100;

interface Tracked {
  patience: Patience;
  /** What each recent search's first page was given. Its next pages use the same, even if that was nothing. */
  firstPages: LRUCache<string, number[]>;
}

const tracked = new WeakMap<PluginFolder, Tracked>();

function trackedFor(plugin: PluginFolder): Tracked {
  const known = tracked.get(plugin) ?? {
    patience: new Patience(WAIT_MS),
    firstPages: new LRUCache({ max: 1000, ttl: 15 * MINUTE }),
  };
  tracked.set(plugin, known);
  return known;
}

/**
 * Suggestions come at every key, and phrases and exclusions ask for exact words. Related questions are found for every
 * question each month, and for every page that a crawler opens, which a hosted model would charge for.
 */
function wantsMeaning({ purpose, query }: Search): boolean {
  return (purpose === 'search' || purpose === 'similar') && query.phrases.length + query.excluded.length === 0;
}

async function ask(site: Site, { plugin, rank }: Searcher, search: Search): Promise<number[]> {
  const { patience, firstPages } = trackedFor(plugin);
  const request = { ...requestOf(search), limit: LIMIT, enough: undefined };
  const key = JSON.stringify([search.access.viewer?.id, search.order, request.raw, request.spaceIds]);
  const earlier = search.isContinued ? firstPages.get(key) : undefined;
  if (earlier) return earlier;

  const postIds = narrowsPosts(search.query) ? await passingIds(site, search) : undefined;
  if (!rank || postIds?.length === 0) return [];
  const ids = await patience.ask(async () => (await rank.promise({ ...request, postIds })).ids.slice(0, LIMIT));
  if (search.purpose === 'search') firstPages.set(key, ids);
  return ids;
}

/** Each plugin's matches, best first. */
export function rankByMeaning(site: Site, search: Search): Promise<Candidate[][]> {
  const searchers = wantsMeaning(search) ? site.plugins.hooks.searchByMeaning : [];
  return Promise.all(
    searchers.map(async (searcher) => {
      const part = partFor(searcher, search);
      return part ? candidatesAmong(site, part, { ids: await ask(site, searcher, part) }) : [];
    }),
  );
}
