// Asks the search plugins, so that each looks only in the viewer's spaces before it caps its matches.
import type { SearchQuery } from '@askloom/sdk/contract';
import type { Site } from '../../1-base/site';
import { type Access, reachesAll } from '../../3-content/access';

export interface Query extends Omit<SearchQuery, 'spaceIds'> {
  /** Its words are those of a restricted post, which a plugin without the permission must not be sent. */
  isRestricted?: boolean;
}

/** Two plugins' scores cannot be compared, so their matches take turns. */
function interleaved(first: number[], second: number[]): number[] {
  const places = Array.from({ length: Math.max(first.length, second.length) }, (_, place) => place);
  return places.flatMap((place) => [first[place], second[place]].filter((id) => id !== undefined));
}

/**
 * The best matches first, or undefined if no plugin has answered. A plugin without the permission has only the open
 * spaces in its index, and cannot tell them apart. The one on standby then answers for the rest.
 */
export async function rankPosts(
  { plugins: { hooks } }: Site,
  access: Access,
  { isRestricted, ...query }: Query,
): Promise<number[] | undefined> {
  const { all, idsAt, isAnyRestricted } = access.spaces;
  const asked = reachesAll(access) ? query : { ...query, spaceIds: idsAt.read };
  if (asked !== query && idsAt.read.length === 0) return [];
  if (isRestricted) return hooks.searchRestricted.promise(asked);
  if (hooks.searchReadsRestricted || (asked === query && !isAnyRestricted)) return hooks.search.promise(asked);

  const open = [...all.values()].filter((space) => !space.isRestricted).map(({ id }) => id);
  if (open.some((id) => !idsAt.read.includes(id))) return hooks.searchRestricted.promise(asked);
  const restricted = idsAt.read.filter((id) => !open.includes(id));
  const [inOpen, inRestricted] = await Promise.all([
    hooks.search.promise({ ...query, spaceIds: open }),
    restricted.length > 0 ? hooks.searchRestricted.promise({ ...query, spaceIds: restricted }) : [],
  ]);
  return inOpen && interleaved(inOpen, inRestricted ?? []);
}
