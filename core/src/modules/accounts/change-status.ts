import type { UserStatus } from '@askloom/sdk/contract';
import type { Tx } from '../../kernel/database';
import { Refusal } from '../../kernel/errors';
import type { Member } from '../../kernel/http';
import { audit } from '../audit';
import { settleItems } from '../queues';
import type { Site } from '../site';
import { approveMember } from './approval';
import { markVerified } from './create-account';
import { codes, users, type User } from './model';
import { takenOverByCenter } from './policy';
import { lockUser } from './queries';
import { endSessionsOf } from './sessions';

const CHANGES: Record<UserStatus, Partial<User>> = {
  normal: { status: 'normal' },
  inactive: { status: 'normal', verified: false },
  suspended: { status: 'suspended' },
  // Final. The address comes free, and the username stays taken.
  deleted: { status: 'deleted', role: 'user', email: null, emailKey: null, passwordHash: null },
};

export async function changeStatus(
  site: Site,
  tx: Tx,
  actor: Member,
  userId: number,
  status: UserStatus,
): Promise<void> {
  if (userId === actor.id) throw new Refusal('error.admin.cannot_modify_self_status');
  if (site.plugins.providers.center?.userCenter.ownsStatus) throw takenOverByCenter(site);
  const user = await lockUser(tx, userId);
  await tx.update(users, { id: userId }, { ...CHANGES[status], statusChangedAt: site.clock() });
  await tx.delete(codes, { userId });
  await audit(site, tx, actor.id, `users.${status}`, { userId, label: user.username });

  if (status === 'normal') {
    await markVerified(site, tx, userId);
    await approveMember(site, tx, actor.id, user);
  }
  if (status === 'suspended' || status === 'deleted')
    await settleItems(tx, { queue: 'flagged_user', userId }, 'acted_on');
  if (status === 'deleted') {
    await endSessionsOf(tx, userId);
    await settleItems(tx, { queue: 'queued_user', userId }, 'removed');
  }
}
