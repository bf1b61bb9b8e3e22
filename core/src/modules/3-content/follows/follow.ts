import type { ObjectRef } from '@askloom/sdk/contract';
import type { Tx } from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import type { Site } from '../../1-base/site';
import { ensureCan, type MemberAccess } from '../access';
import { lockPost, NO_SUCH_OBJECT, refAmong } from '../posts';
import { updateQuestion } from '../questions';
import { countFollower, findTag, lockTags, tagsNamed } from '../tags';
import { followedIds, follows } from './model';

/** Returns by how much the number of followers changes. */
async function store(site: Site, tx: Tx, userId: number, { type, id }: ObjectRef, following: boolean): Promise<number> {
  const key = { userId, objectType: type, objectId: id };
  if (!following) return -(await tx.delete(follows, key));
  return (await tx.insertIfNew(follows, { ...key, createdAt: site.clock() })) ? 1 : 0;
}

/** A synonym stands for its main tag. */
async function followTag(
  site: Site,
  tx: Tx,
  access: MemberAccess,
  tagId: number,
  following: boolean,
): Promise<number | undefined> {
  await lockTags(tx, 'shared');
  const tag = await findTag(tx, access, tagId);
  if (!tag) return undefined;
  const { id } = tag.main ?? tag;
  return countFollower(tx, id, await store(site, tx, access.viewer.id, { type: 'tag', id }, following));
}

async function followQuestion(
  site: Site,
  tx: Tx,
  access: MemberAccess,
  ref: ObjectRef,
  following: boolean,
): Promise<number> {
  const post = await lockPost(tx, access, refAmong(ref, 'question'), NO_SUCH_OBJECT);
  ensureCan(access, 'follow', post);
  const { question } = post;
  const followCount = question.followCount + (await store(site, tx, access.viewer.id, post, following));
  await updateQuestion(site, tx, question, { followCount });
  return followCount;
}

/** Returns the number of followers. Repeating it changes nothing. */
export function setFollowing(site: Site, access: MemberAccess, ref: ObjectRef, following: boolean): Promise<number> {
  return site.db.write(async (tx) => {
    const followers = await (ref.type === 'tag'
      ? followTag(site, tx, access, ref.id, following)
      : followQuestion(site, tx, access, ref, following));
    if (followers === undefined) throw new Refusal('error.object.not_found');
    return followers;
  });
}

/** Makes these the only tags that a member follows. A synonym stands for its main tag, and unknown names are dropped. */
export function followTags(site: Site, access: MemberAccess, slugs: string[]): Promise<void> {
  return site.db.write(async (tx) => {
    const wanted = (await tagsNamed(tx, access, slugs)).map((tag) => tag.mainTagId ?? tag.id);
    const touched = new Set([...wanted, ...(await followedIds(tx, access.viewer, 'tag'))]);
    for (const id of [...touched].sort((a, b) => a - b)) await followTag(site, tx, access, id, wanted.includes(id));
  });
}
