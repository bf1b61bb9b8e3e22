import type { SiteEvent } from '@askloom/sdk/contract';
import type { Site } from '../../1-base/site';
import { isInReadableSpace, reaches, visitorAccess } from '../../3-content/access';
import { loadPosts } from '../../3-content/posts';
import { loadKnownTags } from '../../3-content/tags';

const isRestrictedSearch = (event: SiteEvent): boolean => 'searchId' in event && event.isRestricted;

/**
 * The events that a plugin without the permission may have. It is decided on delivery, so an event that has waited
 * tells nothing of a post that has been restricted meanwhile.
 */
export async function openEventsAmong(site: Site, events: SiteEvent[]): Promise<SiteEvent[]> {
  const visitor = await visitorAccess(site);
  if (!visitor.spaces.isAnyRestricted) return events.filter((event) => !isRestrictedSearch(event));
  const db = site.db.backgroundReader;
  const posts = await loadPosts(
    db,
    events.map((event) => ('postId' in event ? event.postId : null)),
  );
  const tags = await loadKnownTags(
    db,
    visitor,
    events.flatMap((event) => ('tagId' in event ? event.tagId : [])),
  );
  return events.filter((event) => {
    // What a member searches for may be in a restricted space.
    if ('searcherId' in event) return event.searcherId === null;
    if (isRestrictedSearch(event)) return false;
    if ('spaceId' in event) return reaches(visitor, event.spaceId);
    if ('tagId' in event) return tags.some(({ id }) => id === event.tagId);
    const post = 'postId' in event && !('isWithdrawn' in event) && posts.get(event.postId);
    return !post || isInReadableSpace(visitor, post);
  });
}
