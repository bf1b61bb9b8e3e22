import { insertAll, isIn, type Sql, sql, type Tx } from '../../../kernel/database';
import { ledger, STANDING } from '../../../modules/2-members/reputation';
import type { ImportBatch } from '../batch';
import { addToTotals } from './gains';
import type { Context } from './surroundings';
import type { Staged } from './tables';

interface Standing {
  userId: number;
  total: number;
  /** From the imported posts. */
  earned: number;
}

/** The first point is the one that every account has. Down-votes take nobody below that. */
function shortfallOf({ total, earned }: Standing, reputation?: number): number {
  const floor = Math.min(1, total - earned);
  return Math.max(reputation === undefined ? 0 : reputation - 1 - earned, floor - total);
}

/**
 * A loss at the floor is booked as what it really took, so that undoing it gives no points. Cuts a member's losses by up
 * to this amount, and returns the rest of it.
 */
async function forgive(tx: Tx, userId: number, isImported: Sql, amount: number): Promise<number> {
  let rest = amount;
  for (const loss of await tx.select(
    ledger,
    sql`WHERE user_id = ${userId} AND amount < 0 AND ${isImported} AND ${STANDING} ORDER BY id DESC LIMIT ${amount}`,
  )) {
    const forgiven = Math.min(rest, -loss.amount);
    if (forgiven > 0) await tx.update(ledger, { id: loss.id }, { amount: loss.amount + forgiven });
    rest -= forgiven;
  }
  return rest;
}

/** Once all votes are in the ledger, one more row brings each member to the reputation that they had. */
export async function packReputations(
  { site, places }: Context,
  posts: number,
  members: Staged<'member'>[],
  batch: ImportBatch,
): Promise<void> {
  const keyOf = await places.members(members.map(({ entry }) => entry.name));
  const byKey = new Map(members.map((member) => [keyOf(member.entry.name) as number, member]));
  const isImported = sql`+post_id > ${places.postKey(0)} AND +post_id <= ${places.postKey(posts)}`;
  batch.after.push(async (tx) => {
    const standings = await tx.query<Standing>(
      sql`SELECT user_id, total, (SELECT coalesce(sum(amount), 0) FROM ledger WHERE ledger.user_id = reputations.user_id
        AND ${isImported}) AS earned FROM reputations WHERE user_id ${isIn([...byKey.keys()])}`,
    );
    const gains: [userId: number, amount: number][] = [];
    const rows = [];
    for (const standing of standings) {
      const { userId, total } = standing;
      const { reputation, entry } = byKey.get(userId) as Staged<'member'>;
      const gain = shortfallOf(standing, reputation);
      const amount = gain > 0 && total + gain <= 1 ? await forgive(tx, userId, isImported, gain) : gain;
      if (gain !== 0) gains.push([userId, gain]);
      if (amount !== 0)
        rows.push({ userId, kind: 'imported' as const, amount, createdAt: entry.createdAt || site.clock() });
    }
    await insertAll(tx, ledger, rows);
    await addToTotals(tx, gains);
  });
}
