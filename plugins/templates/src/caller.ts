// Every space and tag is looked up as the caller, so that a template is hidden from whoever they are hidden from.
import type { Space, TagDetail } from '@askloom/sdk/contract';
import { type ContentCall, isCallError, type RouteRequest, subjectOf, wireIdOf } from '@askloom/sdk/server';
import type { Binding, Listed } from './template';

export type Caller = Pick<RouteRequest, 'user' | 'call'>;

export const isStaff = ({ user }: Caller): boolean => user !== null && user.role !== 'user';

/** Undefined for what does not exist, as far as the caller can tell. */
export async function unlessMissing<Found>(reading: Promise<Found>): Promise<Found | undefined> {
  try {
    return await reading;
  } catch (error) {
    if (isCallError(error) && error.reason.endsWith('.not_found')) return undefined;
    throw error;
  }
}

/** The ids of a tag's main tag and of all its synonyms, which include the tags that were merged into it. */
export async function familyOf(call: ContentCall, slug: string): Promise<number[]> {
  const main = await unlessMissing(call('GET tag', { name: slug }));
  if (main?.status !== 'available') return [];
  const { synonyms } = await call('GET tag/synonyms', { tag_id: main.tag_id });
  return [main, ...synonyms].map((tag) => subjectOf('tag', tag.tag_id).id);
}

interface Manager {
  /** Whether there is any place for which they may write a template. */
  mayManageAny: boolean;
  /** Undefined unless they may manage a template that is bound like this. */
  describe: (binding: Binding) => Promise<Omit<Listed, 'key'> | undefined>;
}

/** A template with a space is for that space's moderators to manage, and one with only a tag for staff. */
export async function managerOf(caller: Caller): Promise<Manager> {
  const { call, user } = caller;
  const moderated = (await call('GET spaces')).filter(({ level }) => level === 'moderate');
  const tags = new Map<number, TagDetail | undefined>();

  const findSpace = (id: number): Space | undefined => moderated.find((space) => Number(space.id) === id);
  const findTag = async (id: number): Promise<TagDetail | undefined> => {
    if (!tags.has(id)) tags.set(id, await unlessMissing(call('GET tag', { id: wireIdOf('tag', id) })));
    return tags.get(id);
  };

  const describe: Manager['describe'] = async ({ name, kind, spaceId, tagId }) => {
    const space = spaceId ? findSpace(spaceId) : undefined;
    if (spaceId ? !space && user?.role !== 'admin' : !isStaff(caller)) return undefined;
    const tag = tagId ? await findTag(tagId) : undefined;
    if (tagId && !tag) return undefined;
    return {
      name,
      kind,
      space: space && { type: 'space', id: Number(space.id), slug: space.slug, name: space.name },
      tag: tag && { type: 'tag', id: subjectOf('tag', tag.tag_id).id, slug: tag.slug_name, name: tag.display_name },
      // An admin moderates every space, so one that they lack is gone.
      isStranded: (spaceId !== undefined && space?.is_deleted !== false) || tag?.status === 'deleted',
    };
  };
  return { mayManageAny: moderated.length > 0, describe };
}
