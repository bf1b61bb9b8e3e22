// The ways in which a bounty ends. Each is one batch that first claims the bounty, so only one of them can pay.
import type { Answer } from '@askloom/sdk/contract';
import { type Batch, subjectOf } from '@askloom/sdk/server';
import { type Bounty, type BountyHost, OPEN, type Types } from './bounty';

/** False if it has ended already, or if whom it would pay has been deleted. */
function settle(host: BountyHost, { id, questionId }: Bounty, pay: (batch: Batch<Types>) => void): Promise<boolean> {
  return host.batch((batch) => {
    const open = batch.collection<Bounty>(OPEN);
    open.update(String(questionId), {}, { id });
    open.delete(String(questionId));
    batch.fields.set({ type: 'question', id: questionId }, { bounty: null, bounty_ends: null, bounty_by: null });
    pay(batch);
  });
}

export function canWin({ stakerId }: Bounty, { user_info: author }: Answer): boolean {
  return Number(author.id) !== stakerId && author.status !== 'deleted' && !author.is_bot;
}

export function payOut(host: BountyHost, bounty: Bounty, answer: Answer, by: 'staker' | 'expiry'): Promise<boolean> {
  const { amount, stakerId } = bounty;
  const { id: postId } = subjectOf('answer', answer.id);
  const userId = Number(answer.user_info.id);
  return settle(host, bounty, (batch) => {
    batch.reputation.add({ userId, amount, reason: 'ledger.won', postId });
    batch.fields.set({ type: 'answer', id: postId }, { bounty_won: Number(answer.fields?.bounty_won ?? 0) + amount });
    batch.notify({ to: [userId], message: { key: 'notice.won', values: { amount } }, postId });
    if (by === 'expiry') {
      const values = { amount, name: answer.user_info.display_name };
      batch.notify({ to: [stakerId], message: { key: 'notice.awarded', values }, postId });
    }
  });
}

/** If the staker has been deleted, it just ends. */
export async function giveBack(
  host: BountyHost,
  bounty: Bounty,
  why: 'expired' | 'closed' | 'deleted' | 'converted' | 'cancelled',
): Promise<boolean> {
  const { amount, stakerId: userId, questionId } = bounty;
  const isReturned = await settle(host, bounty, (batch) => {
    batch.reputation.add({ userId, amount, reason: 'ledger.returned', postId: questionId });
    // A notice about a deleted question would reach only its author.
    const postId = why === 'deleted' ? undefined : questionId;
    batch.notify({ to: [userId], message: { key: `notice.${why}`, values: { amount } }, postId });
  });
  return isReturned || settle(host, bounty, () => undefined);
}
