import { insertAll, isIn, sql } from '../../../kernel/database';
import { ledger } from '../../../modules/2-members/reputation';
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

/** Once all votes are in the ledger, one more row brings each member to the reputation that they had. */
export async function packReputations(
  { site, places }: Context,
  posts: number,
  members: Staged<'member'>[],
  batch: ImportBatch,
): Promise<void> {
  const keyOf = await places.members(members.map(({ entry }) => entry.name));
  const byKey = new Map(members.map((member) => [keyOf(member.entry.name) as number, member]));
  batch.after.push(async (tx) => {
    const standings = await tx.query<Standing>(
      sql`SELECT user_id, total, (SELECT coalesce(sum(amount), 0) FROM ledger WHERE ledger.user_id = reputations.user_id
        AND +post_id > ${places.postKey(0)} AND +post_id <= ${places.postKey(posts)}) AS earned
        FROM reputations WHERE user_id ${isIn([...byKey.keys()])}`,
    );
    const rows = standings.flatMap((standing) => {
      const { reputation, entry } = byKey.get(standing.userId) as Staged<'member'>;
      const amount = shortfallOf(standing, reputation);
      return amount === 0
        ? []
        : { userId: standing.userId, kind: 'imported' as const, amount, createdAt: entry.createdAt || site.clock() };
    });
    await insertAll(tx, ledger, rows);
    await addToTotals(
      tx,
      rows.map(({ userId, amount }) => [userId, amount]),
    );
  });
}
