import { foldText, LIMITS } from '@askloom/sdk/contract';
import { insertAll, isIn, sql, type Tx } from '../../kernel/database';
import type { Site } from '../../modules/1-base/site';
import { emailKey, SUSPENSION_END, users } from '../../modules/2-members/accounts';
import { ledger, reputations } from '../../modules/2-members/reputation';
import type { ImportedMember } from './batch';

/** A name that is taken gets the member's key as a suffix. */
async function freeUsernames(tx: Tx, members: ImportedMember[]): Promise<string[]> {
  const names = members.map(({ username }) => username);
  for (let round = 0; ; round += 1) {
    const taken = new Set(
      await tx.values<string>(
        sql`SELECT username FROM users WHERE username ${isIn(names)} UNION ALL SELECT handle FROM user_groups WHERE handle ${isIn(names)}`,
      ),
    );
    const clashing = members.flatMap((member, index) => {
      const name = names[index] ?? '';
      const isTaken = taken.has(name);
      taken.add(name);
      return isTaken ? { member, index } : [];
    });
    if (clashing.length === 0) return names;
    for (const { member, index } of clashing) {
      const suffix = `-${member.id}${round > 0 ? `-${round}` : ''}`;
      names[index] = member.username.slice(0, LIMITS.name.max - suffix.length) + suffix;
    }
  }
}

/** `bioIds` are the posts that hold their bios. */
export async function storeMembers(
  site: Site,
  tx: Tx,
  members: ImportedMember[],
  bioIds: Map<object, number>,
): Promise<void> {
  if (members.length === 0) return;
  const usernames = await freeUsernames(tx, members);
  const rows = members.map((member, index) => ({
    ...member,
    username: usernames[index] ?? '',
    displayNameKey: foldText(member.displayName),
    emailKey: member.email && emailKey(member.email),
    statusChangedAt: member.createdAt,
    bioId: bioIds.get(member),
  }));
  await insertAll(tx, users, rows);
  await insertAll(
    tx,
    reputations,
    members.map(({ id, openingBalance }) => ({ userId: id, total: openingBalance })),
  );

  // The point for activation is part of the balance, so that an admin who gives them an address adds nothing.
  const entries = members.flatMap(({ id: userId, verified, openingBalance, createdAt }) => [
    ...(verified ? [{ userId, kind: 'activated' as const, amount: 1, createdAt }] : []),
    { userId, kind: 'imported' as const, amount: openingBalance - (verified ? 1 : 0), createdAt },
  ]);
  await insertAll(tx, ledger, entries);
  for (const { id: userId, suspendedUntil } of members)
    if (suspendedUntil) await site.jobs.enqueue(tx, SUSPENSION_END, { userId, suspendedUntil }, suspendedUntil);
}
