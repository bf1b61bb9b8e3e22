import { type RouteRequest, wireIdOf } from '@askloom/sdk/server';
import { namesIn } from './names';
import { BUSY_DAYS, type ExpertsHost, type Gap, type Listing, type Named, ROLE } from './types';

const MOST_GAPS = 30;

/** A tag or a space that the caller does not know of has none. */
export async function listExperts({ input, call }: RouteRequest<{ tags?: string; space?: string }>): Promise<Listing> {
  const spaces = await call('GET spaces');
  const isKnown = input.space === undefined || spaces.some(({ slug }) => slug === input.space);
  return {
    assignments: isKnown ? await call('GET roles', { ...input, name: ROLE }) : [],
    moderatedSpaceIds: spaces.filter(({ level }) => level === 'moderate').map(({ id }) => Number(id)),
  };
}

/** Who would hear of a question with these tags in this space. A group stands for its members, who may be secret. */
export async function whoIsTold(
  { input, user, call }: RouteRequest<{ tags: string; space?: string }>,
  host: ExpertsHost,
): Promise<Named[]> {
  const space = (await call('GET spaces')).find((one) => (input.space ? one.slug === input.space : one.is_default));
  const named = space ? await call('GET roles', { name: ROLE, tags: input.tags, space: space.slug }) : [];
  if (!space || named.length === 0) return [];

  const tagIds = named.flatMap(({ scope }) => (scope.type === 'tag' ? scope.id : [])).slice(0, 100);
  const ids = await host.roles.holders({ name: ROLE, spaceId: Number(space.id), tagIds });
  const told = (await host.members.get(ids)).filter(({ id }) => id !== user?.id);
  const names = namesIn({
    members: named.flatMap(({ members }) => members).filter(({ id }) => told.some((one) => one.id === Number(id))),
    groups: named
      .flatMap(({ groups }) => groups)
      .filter(({ id }) => told.some((one) => one.groupIds.includes(Number(id)))),
  });
  return [...new Map(names.map((one) => [one.path, one])).values()];
}

/** By the questions in the caller's own spaces, the busiest first. */
export async function findGaps({ call }: RouteRequest, host: ExpertsHost): Promise<Gap[]> {
  const recent = {
    type: 'question',
    by: 'tagId',
    spaceIds: (await call('GET spaces')).map(({ id }) => Number(id)),
    createdFrom: host.now() - BUSY_DAYS * 86_400_000,
    isArticle: false,
    isListed: true,
  } as const;
  const covered = (await call('GET roles', { name: ROLE }))
    .filter(({ scope }) => scope.type === 'tag')
    .filter(({ members, groups }) => groups.length > 0 || members.some(({ status }) => status === 'normal'))
    .map(({ scope }) => scope.id);
  const busy = (await host.content.countPosts({ ...recent, limit: covered.length + MOST_GAPS }))
    .filter(({ id, count }) => count >= host.settings.busy_questions && !covered.includes(id))
    .slice(0, MOST_GAPS);
  const waiting =
    busy.length > 0 ? await host.content.countPosts({ ...recent, isAnswered: false, isClosed: false }) : [];

  const gaps: Gap[] = [];
  for (const { id, count } of busy) {
    const { slug_name: slug } = await call('GET tag', { id: wireIdOf('tag', id) });
    gaps.push({ id, slug, questions: count, unanswered: waiting.find((one) => one.id === id)?.count ?? 0 });
  }
  return gaps;
}
