import type { Reader } from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import { findUserByName, orKept, type User } from '../../2-members/accounts';

/** A deleted account has no profile, and a merged one has that of the account that was kept. */
export async function findOwner(db: Reader, username = ''): Promise<User | undefined> {
  const user = await orKept(db, await findUserByName(db, username));
  return user?.status === 'deleted' ? undefined : user;
}

export async function requireOwner(db: Reader, username?: string, status?: number): Promise<User> {
  const owner = await findOwner(db, username);
  if (!owner) throw new Refusal('error.user.not_found', { status });
  return owner;
}
