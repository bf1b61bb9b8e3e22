import type { Reader } from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import { findUserByName, type User } from '../../2-members/accounts';

/** A deleted account has no profile. */
export async function findOwner(db: Reader, username = ''): Promise<User | undefined> {
  const user = await findUserByName(db, username);
  return user?.status === 'deleted' ? undefined : user;
}

export async function requireOwner(db: Reader, username?: string, status?: number): Promise<User> {
  const owner = await findOwner(db, username);
  if (!owner) throw new Refusal('error.user.not_found', { status });
  return owner;
}
