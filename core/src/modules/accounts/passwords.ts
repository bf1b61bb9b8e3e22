import { hash, verify } from '@node-rs/argon2';
import pLimit from 'p-limit';
import { newSecret } from '../../kernel/secrets';
import type { Site } from '../site';
import type { User } from './model';
import { findUserByEmail } from './queries';

/** Hashing shares four threads with SQLite, so a burst of logins may take only half of them. */
const inTurn = pLimit(2);

let decoy: Promise<string> | undefined;

/** The same password typed on two keyboards can differ in how its accents are composed. */
const normalized = (password: string): string => password.normalize('NFKC');

export function hashPassword(password: string): Promise<string> {
  return inTurn(() => hash(normalized(password)));
}

/** Takes as long without an account, or for one without a password, as for a wrong password. */
export async function isPasswordOf(user: User | undefined, password: string): Promise<boolean> {
  const stored = user?.passwordHash ?? (await (decoy ??= hashPassword(newSecret())));
  return inTurn(() => verify(stored, normalized(password)));
}

export async function userWithPassword(site: Site, email: string, password: string): Promise<User | undefined> {
  const user = await findUserByEmail(site.db, email);
  return (await isPasswordOf(user, password)) ? user : undefined;
}
