import { sql, tableOfTuples, type Tx } from '../../../kernel/database';
import { AMOUNTS, type EntryKind } from '../../../modules/2-members/reputation';
import type { ImportBatch } from '../batch';

interface Cause {
  postId: number;
  actorId: number;
  createdAt: number;
}

/** For rows that have gone into the ledger. */
export function addToTotals(tx: Tx, gains: [userId: number, amount: number][]): Promise<unknown> {
  return tx.query(
    sql`UPDATE reputations SET total = total + c1 FROM ${tableOfTuples(gains, 2)} AS gain WHERE user_id = c0`,
  );
}

/** The reputation that a batch's votes and accepted answers give. With it in the ledger, undoing one takes back just that. */
export class Gains {
  private readonly totals = new Map<number, number>();

  constructor(private readonly batch: ImportBatch) {
    batch.after.push((tx) => addToTotals(tx, [...this.totals]));
  }

  vote(cause: Cause, authorId: number, type: 'question' | 'answer' | 'comment', value: number): void {
    if (type !== 'comment') this.give(authorId, value > 0 ? 'voted_up' : 'voted_down', cause);
    if (type === 'answer' && value < 0) this.give(cause.actorId, 'voting_down', cause);
  }

  accept(cause: Cause, authorId: number): void {
    if (authorId === cause.actorId) return;
    this.give(authorId, 'accepted', cause);
    this.give(cause.actorId, 'accepting', cause);
  }

  private give(userId: number, kind: EntryKind, cause: Cause): void {
    this.batch.add('ledger', { userId, kind, amount: AMOUNTS[kind], ...cause });
    this.totals.set(userId, (this.totals.get(userId) ?? 0) + AMOUNTS[kind]);
  }
}
