// How requests and replies name a space.
import { DEFAULT_SPACE_ID, type SpaceBrief, tagSlugOf } from '@askloom/sdk/contract';
import type { Space } from '../spaces/model';
import { type Access, reaches, within } from './access';

/** The space that has a slug, or else had it. One that the viewer may not read counts as none. */
export function findSpace(access: Access, typed: string): Space | undefined {
  const slug = tagSlugOf(typed);
  const readable = [...access.spaces.all.values()].filter(({ id }) => reaches(access, id));
  return (
    readable.find((space) => space.slug === slug) ??
    readable.find(({ formerSlugs }) => slug !== '' && formerSlugs.split(' ').includes(slug))
  );
}

/** For a filter by space. An unknown one matches nothing, and none or a blank one is no filter. */
export function withinSpace<Given extends Access>(access: Given, typed?: string): Given {
  if (!typed?.trim()) return access;
  const wanted = findSpace(access, typed);
  return within(access, (space) => space === wanted);
}

export function presentSpaceBrief({ slug, name, icon, isRestricted }: Space): SpaceBrief {
  return { slug, name, icon, is_restricted: isRestricted };
}

/** What marks a question that the viewer may read. One in the default space has no mark. */
export function presentSpaceOf({ spaces }: Access, { spaceId }: { spaceId: number }): SpaceBrief | undefined {
  const space = spaceId === DEFAULT_SPACE_ID ? undefined : spaces.all.get(spaceId);
  return space && presentSpaceBrief(space);
}
