import type { ObjectRef } from '@askloom/sdk/contract';
import type { Tx } from '../../kernel/database';
import { Refusal } from '../../kernel/errors';
import type { Member } from '../../kernel/http';
import { mayOpen } from '../posts';
import { lockQuestion, updateQuestion } from '../questions';
import type { Site } from '../site';
import { countFollower } from '../tags';
import { follows } from './model';

async function countOn(
  site: Site,
  tx: Tx,
  member: Member,
  { type, id }: ObjectRef,
  change: number,
): Promise<number | undefined> {
  if (type === 'tag') return countFollower(tx, id, change);
  const question = type === 'question' ? await lockQuestion(tx, id) : undefined;
  if (!question || !mayOpen(member, question)) return undefined;
  await updateQuestion(site, tx, question, { followCount: question.followCount + change });
  return question.followCount;
}

/** Returns the number of followers. Repeating it changes nothing. */
export function setFollowing(site: Site, member: Member, ref: ObjectRef, following: boolean): Promise<number> {
  return site.db.write(async (tx) => {
    const key = { userId: member.id, objectType: ref.type, objectId: ref.id };
    const change = following
      ? Number((await tx.insertIfNew(follows, { ...key, createdAt: site.clock() })) !== undefined)
      : -(await tx.delete(follows, key));

    const followers = await countOn(site, tx, member, ref, change);
    if (followers === undefined) throw new Refusal('error.object.not_found');
    return followers;
  });
}
