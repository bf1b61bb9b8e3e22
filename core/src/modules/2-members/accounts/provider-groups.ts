// What a provider last said of a member's groups there. The site's own groups can follow these.
import { insertAll, type Reader, sql, type Tx } from '../../../kernel/database';
import { providerGroups } from './model';

interface Holder {
  userId: number;
  provider: string;
}

const keysOf = (names: string[]): Set<string> => new Set(names.map((name) => name.trim().toLowerCase()));

/** A provider that names no groups, not even an empty list, leaves them as they are. */
export async function haveGroupsChanged(db: Reader, { userId, provider }: Holder, names?: string[]): Promise<boolean> {
  if (!names) return false;
  const wanted = keysOf(names);
  const stored = await db.values<string>(
    sql`SELECT name_key FROM provider_groups WHERE user_id = ${userId} AND provider = ${provider}`,
  );
  return stored.length !== wanted.size || stored.some((name) => !wanted.has(name));
}

/** It writes only a change, since a write ends what is cached of every member's groups. */
export async function storeProviderGroups(tx: Tx, holder: Holder, names?: string[]): Promise<void> {
  if (!(await haveGroupsChanged(tx, holder, names))) return;
  await tx.delete(providerGroups, holder);
  const rows = Array.from(keysOf(names ?? []), (nameKey) => ({ ...holder, nameKey }));
  await insertAll(tx, providerGroups, rows, { skipDuplicates: true });
}
