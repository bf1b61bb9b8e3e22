import { reachesLevel } from '@askloom/sdk/contract';
import { type ContentCall, isCallError, type PostFacts, type RouteRequest, wireIdOf } from '@askloom/sdk/server';
import { type ListName, PAGE_SIZE, type Queue, type QueueItem } from './queue-item';
import { upkeepsOf } from './store';
import { EXPERT, type HealthHost, presentOwnerId, type StoredUpkeep, takesUpkeep } from './upkeep';

/** Of a longer list, those that had the most views when they last changed. */
const MOST_CONSIDERED = 5000;
const READ_AT_ONCE = 500;

interface Entry {
  upkeep: StoredUpkeep;
  post: PostFacts;
  canVerify: boolean;
}

/**
 * Says of a post whether the caller may read it, and whether they may verify it. The site would take a call for each
 * post to say so, so this repeats the `access` of `verify` in plugin.json. The site checks that again when it is run.
 */
async function rightsOf(call: ContentCall): Promise<Record<'reads' | 'verifies', (post: PostFacts) => boolean>> {
  const levels = new Map((await call('GET spaces')).map(({ id, level }) => [Number(id), level]));
  const scopes = (await call('GET roles', { name: EXPERT })).filter((one) => one.is_mine).map(({ scope }) => scope);
  const isExpert = ({ spaceId, tagIds }: PostFacts): boolean =>
    reachesLevel(levels.get(spaceId), 'answer') &&
    scopes.some(({ type, id }) => (type === 'space' ? id === spaceId : tagIds.includes(id)));
  return {
    reads: ({ spaceId, isListed }) => isListed && levels.has(spaceId),
    verifies: (post) => levels.get(post.spaceId) === 'moderate' || isExpert(post),
  };
}

async function entriesOf(host: HealthHost, call: ContentCall, userId: number, show: ListName): Promise<Entry[]> {
  const { reads, verifies } = await rightsOf(call);
  const where: Record<string, string | number | boolean> =
    show === 'due' ? { isQueued: true } : show === 'mine' ? { ownerId: userId } : { state: show };
  const entries: Entry[] = [];
  for (let offset = 0; offset < MOST_CONSIDERED; offset += READ_AT_ONCE) {
    const found = await upkeepsOf(host).find({
      where,
      orderBy: 'views',
      descending: true,
      offset,
      limit: READ_AT_ONCE,
    });
    const upkeeps = new Map(found.map(({ document }) => [document.postId, document]));
    for (const post of (await host.content.getFacts([...upkeeps.keys()])).filter(takesUpkeep).filter(reads)) {
      const entry = { upkeep: upkeeps.get(post.id) as StoredUpkeep, post, canVerify: verifies(post) };
      if (entry.canVerify || presentOwnerId(entry.upkeep) === userId) entries.push(entry);
    }
    if (found.length < READ_AT_ONCE) break;
  }
  return entries.sort((a, b) => b.post.views - a.post.views || a.post.id - b.post.id);
}

/** Or suggest an edit. Neither owning a post nor being its expert gives that right. */
async function mayEdit(call: ContentCall, { type, id }: PostFacts): Promise<boolean> {
  try {
    await call('GET revisions/edit/check', { id: wireIdOf(type, id) });
    return true;
  } catch (error) {
    if (isCallError(error) && error.code < 500) return false;
    throw error;
  }
}

async function present(host: HealthHost, call: ContentCall, entries: Entry[]): Promise<QueueItem[]> {
  const editable = await Promise.all(entries.map(({ post }) => mayEdit(call, post)));
  const cards = await host.content.getCards(entries.map(({ post }) => post.id));
  const userIds = entries.flatMap(({ upkeep }) => [upkeep.verifierId, ...upkeep.reports.map(({ userId }) => userId)]);
  const people = await host.members.get([...new Set(userIds)]);
  const nameOf = (userId: number): string | null => people.find(({ id }) => id === userId)?.displayName ?? null;

  return entries.flatMap(({ upkeep, post: { id: key, type, version, views }, canVerify }, at) => {
    const card = cards.find(({ id }) => id === wireIdOf(type, key));
    if (!card) return [];
    const { id, questionId, title, excerpt, space, author } = card;
    const { state, lapse, obsolete, hasOwnerLeft, verifiedAt } = upkeep;
    return {
      post: { id, type, questionId, title, excerpt, space, author: author.name },
      version,
      views,
      state,
      lapse,
      obsolete,
      hasOwnerLeft,
      verifiedAt,
      owner: presentOwnerId(upkeep) ? upkeep.ownerName : null,
      verifier: nameOf(upkeep.verifierId),
      reports: upkeep.reports.map(({ userId, note }) => ({ name: nameOf(userId), note })),
      canVerify,
      canEdit: editable[at] ?? false,
    };
  });
}

/** The posts that the caller owns or may verify, the most read first. */
export async function readQueue(
  { input: { show, page }, user, call }: RouteRequest<{ show: ListName; page: number }>,
  host: HealthHost,
): Promise<Queue> {
  const entries = await entriesOf(host, call, user?.id ?? 0, show);
  // The last page goes when its last post is dealt with.
  const shown = Math.max(1, Math.min(page, Math.ceil(entries.length / PAGE_SIZE)));
  const list = await present(host, call, entries.slice((shown - 1) * PAGE_SIZE, shown * PAGE_SIZE));
  return { count: entries.length, page: shown, list };
}
