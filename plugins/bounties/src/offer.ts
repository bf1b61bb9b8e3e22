import { randomUUID } from 'node:crypto';
import { type CommandResult, POST_STATUS, type RefusalReply } from '@askloom/sdk/contract';
import { type CommandRequest, refuse, subjectOf } from '@askloom/sdk/server';
import { type Bounty, type BountyHost, bountyOn, OPEN } from './bounty';

const DAY_SECONDS = 86_400;

export async function offer(
  { subject, user, input: { amount }, call }: CommandRequest<{ amount: number }>,
  host: BountyHost,
): Promise<CommandResult | RefusalReply> {
  const { min_amount: min, max_amount: max, days } = host.settings;
  if (amount < min || amount > max) return refuse({ key: 'offer.range', values: { min, max } }, 'amount');
  const question = await call('GET question/info', { id: subject.wireId });
  if (question.status !== POST_STATUS.normal) return refuse('offer.not_open');
  if (question.space_level === 'read') return refuse('offer.read_only');

  const { id: questionId, authorId } = subject;
  const id = randomUUID();
  const endsAt = host.now() + days * DAY_SECONDS * 1000;
  const isOpened = await host.batch((batch) => {
    batch.collection<Bounty>(OPEN).add(String(questionId), {
      id,
      questionId,
      stakerId: user.id,
      amount,
      endsAt,
      lastAnswerId: subjectOf('answer', question.last_answer_id).id,
      acceptedAnswerId: subjectOf('answer', question.accepted_answer_id).id,
    });
    batch.fields.set(
      { type: 'question', id: questionId },
      { bounty: amount, bounty_ends: new Date(endsAt).toISOString().slice(0, 10), bounty_by: user.id },
    );
    batch.reputation.add({ userId: user.id, amount: -amount, reason: 'ledger.offered', postId: questionId });
    batch.jobs.enqueue({ task: 'expire', id, questionId }, { delaySeconds: days * DAY_SECONDS });
    if (days > 1) batch.jobs.enqueue({ task: 'remind', id, questionId }, { delaySeconds: (days - 1) * DAY_SECONDS });
    if (authorId !== null && authorId !== user.id) {
      const message = { key: 'notice.offered', values: { amount, name: user.displayName } };
      batch.notify({ to: [authorId], message, postId: questionId });
    }
  });

  if (isOpened) return { message: { key: 'offer.done', values: { amount } } };
  if (await bountyOn(host, questionId)) return refuse('offer.taken');
  return refuse({ key: 'offer.too_poor', values: { amount, needed: amount + 1 } }, 'amount');
}
