import type { UserStatus } from '@askloom/sdk/contract';
import type { Tx } from '../../kernel/database';
import { Refusal } from '../../kernel/errors';
import type { Member } from '../../kernel/http';
import type { Site } from '../site';
import { markVerified } from './create-account';
import { codes, users, type User } from './model';
import { findUser } from './queries';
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
  await findUser(tx, userId);
  await tx.update(users, { id: userId }, { ...CHANGES[status], statusChangedAt: site.clock() });
  await tx.delete(codes, { userId });

  if (status === 'normal') await markVerified(site, tx, userId);
  if (status === 'deleted') await endSessionsOf(tx, userId);
}
