// Brings what is on record up to date with the posts, their owners and the clock. It goes by how things are now, so an
// event only says where to look, and one that is missed, late or repeated does no harm.
import type { MemberRecord, Notice, PostFacts, SiteEvent } from '@askloom/sdk/server';
import { ableAmong, keepersOf, others } from './people';
import { changeUpkeep, upkeepsOf } from './store';
import { type HealthHost, stateOf, takesUpkeep, type Types, type Upkeep } from './upkeep';

const DAY = 86_400_000;
const PAGE_SIZE = 100;

interface Present {
  post: PostFacts;
  /** Undefined if they have left, or can no longer take part in the post's space. */
  owner?: MemberRecord;
  isMember: (userId: number) => boolean;
  /** A verification from before this has expired. */
  oldest: number;
}

function verificationChanges(upkeep: Upkeep, { post, oldest }: Present): Partial<Upkeep> {
  const { verifiedAt, lapse, obsolete, trustedVersion, ownerId, verifierId } = upkeep;
  if (!verifiedAt || lapse !== null || obsolete !== null) return {};
  if (post.version <= trustedVersion) return verifiedAt <= oldest ? { lapse: 'expired' } : {};
  // Only the last editor is known, so several edits at once are not trusted.
  const isTrusted = post.version === trustedVersion + 1 && [ownerId, verifierId].includes(post.editorId ?? -1);
  return isTrusted ? { trustedVersion: post.version } : { lapse: 'edited' };
}

function changesOf(upkeep: Upkeep, present: Present): Partial<Upkeep> {
  const { owner, isMember } = present;
  const { ownerId, ownerName, hasOwnerLeft, reports } = upkeep;
  const isOrphaned = ownerId !== 0 && !owner;
  const name = owner?.displayName ?? '';
  // What a deleted member wrote goes with them.
  const hasStaleNote = reports.some(({ userId, note }) => note && !isMember(userId));
  const isSetAside = !takesUpkeep(present.post);
  return {
    ...(isSetAside !== Boolean(upkeep.isSetAside) && { isSetAside }),
    ...(!isSetAside && verificationChanges(upkeep, present)),
    ...((isOrphaned !== hasOwnerLeft || name !== ownerName) && { hasOwnerLeft: isOrphaned, ownerName: name }),
    ...(hasStaleNote && {
      reports: reports.map(({ userId, note }) => ({ userId, note: isMember(userId) ? note : '' })),
    }),
  };
}

async function noticesOf(host: HealthHost, post: PostFacts, before: Upkeep, after: Upkeep): Promise<Notice[]> {
  const hasLapsed = after.lapse !== before.lapse && stateOf(before) === 'verified';
  const isOrphaned = after.hasOwnerLeft && !before.hasOwnerLeft && after.obsolete === null;
  if (after.isSetAside || (!hasLapsed && !isOrphaned)) return [];
  const keepers = await keepersOf(host, post, after);
  const lapsed = {
    to: others(after.lapse === 'edited' ? post.editorId : null, ...keepers),
    message: `notice.${after.lapse}`,
  };
  // One for all of the owner's posts.
  const key = `left ${after.ownerId} ${Math.floor(host.now() / DAY)}`;
  return [
    ...(hasLapsed ? [lapsed] : []),
    ...(isOrphaned ? [{ to: keepers, message: 'notice.left', path: '/upkeep', key }] : []),
  ];
}

/** A post that is deleted or held has no facts, and is left as it is until it is back. */
async function review(host: HealthHost, upkeeps: Upkeep[]): Promise<void> {
  const posts = await host.content.getFacts(upkeeps.map(({ postId }) => postId));
  const ownerIds = others(null, ...upkeeps.map(({ ownerId }) => ownerId));
  const able = new Map<number, MemberRecord[]>();
  for (const { spaceId } of posts) if (!able.has(spaceId)) able.set(spaceId, await ableAmong(host, ownerIds, spaceId));

  for (const post of posts) {
    const seen = upkeeps.find(({ postId }) => postId === post.id) as Upkeep;
    const writerIds = seen.reports.filter(({ note }) => note).map(({ userId }) => userId);
    const writers = writerIds.length > 0 ? await host.members.get(writerIds) : [];
    const present = {
      post,
      owner: able.get(post.spaceId)?.find(({ id }) => id === seen.ownerId),
      isMember: (userId: number) => !writerIds.includes(userId) || writers.some(({ id }) => id === userId),
      oldest: host.now() - host.settings.days * DAY,
    };
    if (Object.keys(changesOf(seen, present)).length === 0) continue;
    await changeUpkeep(host, post, async (upkeep) => {
      // It has just been reassigned, to someone who was checked then.
      const changes =
        upkeep.ownerId === seen.ownerId ? changesOf(upkeep, present) : verificationChanges(upkeep, present);
      return { changes, notices: await noticesOf(host, post, upkeep, { ...upkeep, ...changes }) };
    });
  }
}

/** Each job takes one page of the posts on record, or of one owner's. No record is ever deleted, so none is skipped. */
export async function sweep({ offset, ownerId }: Types['job'], host: HealthHost): Promise<void> {
  const page = await upkeepsOf(host).find({ where: ownerId ? { ownerId } : undefined, offset, limit: PAGE_SIZE });
  await review(
    host,
    page.map(({ document }) => document),
  );
  if (page.length === PAGE_SIZE) await host.jobs.enqueue({ offset: offset + PAGE_SIZE, ownerId });
}

export async function hearOfChanges(events: SiteEvent[], host: HealthHost): Promise<void> {
  const postIds = new Set(events.flatMap((event) => ('postId' in event ? event.postId : [])));
  const found = await Promise.all([...postIds].map((id) => upkeepsOf(host).get(String(id))));
  await review(
    host,
    found.filter((upkeep) => upkeep !== null),
  );

  // A question that moves takes its answers along, and a deleted member's notes may be on any post.
  if (events.some(({ name }) => name === 'question.moved' || name === 'member.deleted'))
    return host.jobs.enqueue({ offset: 0 });
  for (const ownerId of new Set(events.flatMap((event) => ('userId' in event ? event.userId : []))))
    if (await upkeepsOf(host).count({ ownerId })) await host.jobs.enqueue({ offset: 0, ownerId });
}
