// Accounts that an import has made, and that their owners have yet to log in to.
import { foldText } from '@askloom/sdk/contract';
import { isIn, type Reader, sql } from '../../../kernel/database';
import { hasBeenAwarded } from '../reputation';
import { hasSecondFactor } from '../second-factors/model';
import { identities, lacksAddress, type User, users } from './model';

/** Every import gives each of its members an opening balance. */
export const isImported = (db: Reader, { id }: User): Promise<boolean> => hasBeenAwarded(db, id, 'imported');

/** It is imported, and no provider or second factor has been linked to it. */
export async function isUnlinkedImport(db: Reader, user: User): Promise<boolean> {
  if (!(await isImported(db, user))) return false;
  return !(await db.find(identities, { userId: user.id })) && !(await hasSecondFactor(db, user.id));
}

/** It has no password either, so whoever proves its address may have it. */
export async function awaitsOwner(db: Reader, user: User): Promise<boolean> {
  return user.passwordHash === null && isUnlinkedImport(db, user);
}

/** For each of these names, the accounts that go by it and have neither an address nor a provider. */
export async function loadNamesakes(db: Reader, names: string[]): Promise<(name: string) => User[]> {
  const keyOf = (name: string): string => foldText(name.trim());
  const wanted = isIn(names.map(keyOf));
  const found = await db.select(
    users,
    sql`WHERE ${lacksAddress} AND (username ${wanted} OR display_name_key ${wanted})
      AND NOT EXISTS (SELECT 1 FROM identities WHERE user_id = users.id) ORDER BY id`,
  );
  const byName = byNames(found);
  return (name) => byName.get(keyOf(name)) ?? [];
}

/** Each under its username and its folded display name. */
export function byNames(people: User[]): Map<string, User[]> {
  const index = new Map<string, User[]>();
  for (const user of people)
    for (const key of new Set([user.username, user.displayNameKey]))
      (index.get(key) ?? index.set(key, []).get(key))?.push(user);
  return index;
}
