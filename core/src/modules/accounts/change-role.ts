import type { Role } from '@askloom/sdk/contract';
import { Refusal } from '../../kernel/errors';
import type { Member } from '../../kernel/http';
import type { Site } from '../site';
import { users } from './model';
import { findUser } from './queries';
import { endSessionsOf } from './sessions';

export async function changeRole(site: Site, actor: Member, userId: number, role: Role): Promise<void> {
  if (userId === actor.id) throw new Refusal('error.user.cannot_update_your_role');
  await site.db.write(async (tx) => {
    if ((await findUser(tx, userId)).role === role) return;
    await tx.update(users, { id: userId }, { role });
    await endSessionsOf(tx, userId);
  });
}
