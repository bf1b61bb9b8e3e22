import type { Input } from '@askloom/sdk/contract';
import type { Site } from '../../1-base/site';
import { type Access, findSpace } from '../../3-content/access';
import { findTagBySlug } from '../../3-content/tags';
import { parseQuery } from './parse-query';

export function wantsProgress({ outbox }: Site): boolean {
  return outbox.hasSubscriberTo(['search.shown', 'search.followed']);
}

/** Tells plugins how far a search has got. The event names no searcher, so not even a waiting job holds one. */
export async function announceProgress(
  site: Site,
  access: Access,
  { search_id: searchId, step, q: query, count }: Input<'POST search/progress'>,
): Promise<void> {
  const name = `search.${step}` as const;
  if (!site.outbox.isWanted(name)) return;
  const { space, tags: slugs } = parseQuery(query);
  const tags = await Promise.all(slugs.map((slug) => findTagBySlug(site.db, access, slug)));
  const within = {
    spaceId: (space === undefined ? undefined : findSpace(access, space)?.id) ?? null,
    tagIds: tags.flatMap((tag) => tag?.mainTagId ?? tag?.id ?? []),
  };
  const { all, idsAt } = access.spaces;
  const isRestricted = idsAt.read.some((id) => all.get(id)?.isRestricted);
  await site.db.writeIfAble((tx) =>
    Promise.resolve(site.outbox.emit(tx, name, { searchId, query, count, within, isRestricted })),
  );
}
