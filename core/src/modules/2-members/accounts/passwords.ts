import { hash, verify } from '@node-rs/argon2';
import { lengthOf } from '@askloom/sdk/contract';
import pLimit from 'p-limit';
import { invalid } from '../../../kernel/errors';
import { newSecret } from '../../../kernel/secrets';
import type { Site } from '../../1-base/site';
import { type User, users } from './model';
import { findUserByEmail } from './queries';

/** Hashing shares four threads with SQLite, so a burst of logins may take only half of them. */
const inTurn = pLimit(2);

let decoy: Promise<string> | undefined;

/** The same password typed on two keyboards can differ in how its accents are composed. */
const normalized = (password: string): string => password.normalize('NFKC');

export function hashPassword(password: string): Promise<string> {
  return inTurn(() => hash(normalized(password)));
}

/** For a password that someone has chosen. The contract allows the longest that any site does. */
export async function hashNewPassword({ settings }: Site, password: string, field: string): Promise<string> {
  const limit = settings.current.login.max_password_length;
  if (lengthOf(password) > limit) throw invalid(field, 'validation.maxLength', { limit });
  return hashPassword(password);
}

/** The hashes that an import brings. */
export const isBcrypt = (stored: string): boolean => /^\$2[aby]\$\d\d\$[./\w]{53}$/.test(stored);

/** Takes as long without an account, or for one without a password, as for a wrong password. */
export async function isPasswordOf(user: User | undefined, password: string): Promise<boolean> {
  const stored = user?.passwordHash ?? (await (decoy ??= hashPassword(newSecret())));
  return inTurn(async () =>
    isBcrypt(stored) ? (await import('bcryptjs')).compare(password, stored) : verify(stored, normalized(password)),
  );
}

export async function userWithPassword(site: Site, email: string, password: string): Promise<User | undefined> {
  const user = await findUserByEmail(site.db, email);
  if (!(await isPasswordOf(user, password))) return undefined;
  if (user?.passwordHash && isBcrypt(user.passwordHash)) {
    const passwordHash = await hashPassword(password);
    await site.db.write((tx) => tx.update(users, { id: user.id, passwordHash: user.passwordHash }, { passwordHash }));
  }
  return user;
}
