import type { Role } from '@askloom/sdk/contract';
import type { Tx } from '../../kernel/database';
import { award, hasBeenAwarded, openLedger } from '../reputation';
import type { Site } from '../site';
import { emailKey, users, type User } from './model';
import { findUserByEmail } from './queries';
import { variantOf } from './usernames';

interface AccountDetails {
  username: string;
  displayName: string;
  email: string;
  passwordHash: string | null;
  verified: boolean;
  role?: Role;
}

export async function markVerified(site: Site, tx: Tx, userId: number): Promise<void> {
  await tx.update(users, { id: userId }, { verified: true });
  if (!(await hasBeenAwarded(tx, userId, 'activated'))) await award(site, tx, { userId, kind: 'activated' });
}

async function insertUser(site: Site, tx: Tx, details: AccountDetails): Promise<User | undefined> {
  const displayName = details.displayName.trim();
  const user = {
    ...details,
    displayName,
    displayNameKey: displayName.toLowerCase(),
    email: details.email.trim(),
    emailKey: emailKey(details.email),
    role: details.role ?? 'user',
    status: 'normal' as const,
    createdAt: site.clock(),
    statusChangedAt: site.clock(),
  };
  for (let { username } = details; ; username = variantOf(details.username)) {
    const created = await tx.insertIfNew(users, { ...user, username });
    if (created || (await findUserByEmail(tx, user.email))) return created;
  }
}

/** A taken username gets a suffix. A taken address gives undefined. */
export async function createAccount(site: Site, tx: Tx, details: AccountDetails): Promise<User | undefined> {
  const user = await insertUser(site, tx, details);
  if (!user) return undefined;

  await openLedger(tx, user.id);
  if (user.verified) await markVerified(site, tx, user.id);
  await site.outbox.emit(tx, 'member.joined', { userId: user.id });
  return user;
}
