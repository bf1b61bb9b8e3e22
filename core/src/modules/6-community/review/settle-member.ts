import type { Tx } from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import { audit } from '../../1-base/audit';
import { settleItems } from '../../1-base/review-items';
import type { Site } from '../../1-base/site';
import { approveMember, changeStatus, lockAccount, lockUser, type User } from '../../2-members/accounts';
import { ensureCan, type MemberAccess } from '../../3-content/access';
import { removeContentOf } from '../../3-content/moderation';
import { flagsLike, lockItem } from './queues';

/** Staff are for admins to deal with, in the console. */
async function lockOrdinary(tx: Tx, userId: number): Promise<User> {
  const user = await lockUser(tx, userId);
  if (user.role !== 'user') throw new Refusal('error.review.staff');
  return user;
}

export function settleUserFlag(
  site: Site,
  access: MemberAccess,
  id: number | undefined,
  suspends: boolean,
): Promise<void> {
  return site.db.write(async (tx) => {
    const item = await lockItem(tx, access, 'flagged_user', id);
    const user = await (suspends ? lockOrdinary : lockUser)(tx, item.userId);
    await settleItems(tx, flagsLike(item), suspends ? 'acted_on' : 'dismissed');
    const action = suspends ? 'review.flag_upheld' : 'review.flag_dismissed';
    await audit(site, tx, access.viewer.id, action, { userId: user.id, label: user.username });
    if (suspends) await changeStatus(site, tx, access.viewer, user.id, 'suspended');
  });
}

export function settleQueuedUser(site: Site, access: MemberAccess, id: number, approved: boolean): Promise<void> {
  return site.db.write(async (tx) => {
    const { userId } = await lockItem(tx, access, 'queued_user', id);
    if (approved) await approveMember(site, tx, access.viewer.id, await lockUser(tx, userId));
    else await changeStatus(site, tx, access.viewer, (await lockOrdinary(tx, userId)).id, 'deleted');
  });
}

/** The posts can be recovered one by one. The account cannot. */
export function removeSpammer(site: Site, access: MemberAccess, userId: number): Promise<void> {
  ensureCan(access, 'reviewMembers');
  return site.db.write(async (tx) => {
    if ((await lockAccount(tx, userId))?.status === 'deleted') throw new Refusal('error.review.settled');
    const { username } = await lockOrdinary(tx, userId);
    await audit(site, tx, access.viewer.id, 'review.spammer_removed', { userId, label: username });
    await changeStatus(site, tx, access.viewer, userId, 'deleted');
    await removeContentOf(site, tx, access, userId);
  });
}
