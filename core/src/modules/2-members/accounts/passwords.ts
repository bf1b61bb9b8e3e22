import { hash } from '@node-rs/argon2';
import { lengthOf } from '@askloom/sdk/contract';
import pLimit from 'p-limit';
import { invalid } from '../../../kernel/errors';
import { newSecret } from '../../../kernel/secrets';
import type { Site } from '../../1-base/site';
import { type User, users } from './model';
import { checkFor } from './password-hashes';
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

/** The algorithm and its costs: all but the salt and the hash. */
const kindOf = (stored: string): string => stored.split('$').slice(0, -2).join('$');

/** `outdated` is the right password, under a hash that the site would not make of it. */
async function compare(user: User | undefined, password: string): Promise<'wrong' | 'right' | 'outdated'> {
  const own = await (decoy ??= hashPassword(newSecret()));
  const stored = user?.passwordHash ?? own;
  const isImported = kindOf(stored) !== kindOf(own);
  // Another program may have hashed the password as it was typed.
  for (const spelling of new Set([normalized(password), password])) {
    const isRight = await inTurn(async () => {
      // A cheap hash would tell by its speed that the account exists.
      if (isImported) await checkFor(own)?.(spelling);
      return checkFor(stored)?.(spelling);
    });
    if (isRight) return isImported || spelling !== normalized(password) ? 'outdated' : 'right';
  }
  return 'wrong';
}

/** A wrong password is never refused sooner than one for an account that does not exist, or has no password. */
export async function isPasswordOf(user: User | undefined, password: string): Promise<boolean> {
  return (await compare(user, password)) !== 'wrong';
}

export async function userWithPassword(site: Site, email: string, password: string): Promise<User | undefined> {
  const user = await findUserByEmail(site.db, email);
  const outcome = await compare(user, password);
  if (!user || outcome === 'wrong') return undefined;
  if (outcome === 'outdated') {
    const passwordHash = await hashPassword(password);
    await site.db.write((tx) => tx.update(users, { id: user.id, passwordHash: user.passwordHash }, { passwordHash }));
  }
  return user;
}
