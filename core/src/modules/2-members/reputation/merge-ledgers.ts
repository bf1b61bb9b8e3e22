import { isIn, sql, type Sql, type Tx } from '../../../kernel/database';
import type { Site } from '../../1-base/site';
import { isEarnedHere, setReputation, STANDING } from './ledger';
import { ledger, reputations } from './model';

const COLUMNS = sql`(user_id, kind, amount, post_id, tag_id, actor_id, reason, reverses_id, created_at)`;

/**
 * Reverses each standing entry that names one member, and enters it again for another, so that a vote which is later
 * taken back finds it. Both rows have the entry's own time, so rankings and the daily cap see no change. The point for
 * activation, which is the floor, is not moved. `keepsActor` is a condition on the entries whose actor stays as it is.
 */
export async function mergeLedgers(site: Site, tx: Tx, fromId: number, intoId: number, keepsActor: Sql): Promise<void> {
  const [from, into] = [await tx.lock(reputations, { userId: fromId }), await tx.lock(reputations, { userId: intoId })];
  if (!from || !into) return;
  const movesActor = sql`actor_id = ${fromId} AND NOT (${keepsActor})`;
  const ids = await tx.ids(sql`SELECT id FROM ledger WHERE (user_id = ${fromId} OR ${movesActor}) AND ${STANDING}`);
  await tx.query(
    sql`INSERT INTO ledger ${COLUMNS}
      SELECT user_id, kind, -amount, post_id, tag_id, actor_id, reason, id, created_at FROM ledger
      WHERE id ${isIn(ids)} ORDER BY id`,
  );
  await tx.query(
    sql`INSERT INTO ledger ${COLUMNS}
      SELECT CASE WHEN user_id = ${fromId} THEN ${intoId} ELSE user_id END, kind, amount, post_id, tag_id,
        CASE WHEN ${movesActor} THEN ${intoId} ELSE actor_id END, reason, NULL, created_at FROM ledger
      WHERE id ${isIn(ids)} AND kind <> 'activated' ORDER BY id`,
  );

  const sumOf = async (userId: number): Promise<number> =>
    (await tx.values(sql`SELECT coalesce(sum(amount), 0) FROM ledger WHERE user_id = ${userId}`))[0] ?? 0;
  // The floor may have forgiven a part of an undo, and then the pair of rows does not come to nothing.
  const rest = await sumOf(fromId);
  for (const entry of rest === 0
    ? []
    : [
        { userId: fromId, amount: -rest },
        { userId: intoId, amount: rest },
      ])
    await tx.insert(ledger, { ...entry, kind: 'merged', createdAt: site.clock() });
  await tx.update(reputations, { userId: fromId }, { total: 0, owed: 0 });
  await tx.update(reputations, { userId: intoId }, { total: await sumOf(intoId), owed: from.owed + into.owed });
  if (!isEarnedHere(site)) await setReputation(site, tx, intoId, Math.max(from.total, into.total));
}
