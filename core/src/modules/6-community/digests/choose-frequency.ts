import type { MailFrequency } from '@askloom/sdk/contract';
import type { Site } from '../../1-base/site';
import { lockUser } from '../../2-members/accounts';
import { chooseMail, mailChoicesOf } from '../notifications';
import { type Digest, digests } from './model';
import { nextDueAt, PERIOD_MS } from './schedule';

/** Whoever only tried single mails for a while goes on where their last digest ended. Anyone else starts from now. */
function startOfNews(digest: Digest | undefined, now: number): number {
  const goesOn = digest && (digest.frequency !== 'each' || digest.coveredUntil > now - PERIOD_MS.weekly);
  return goesOn ? digest.coveredUntil : now;
}

export function chooseFrequency(site: Site, userId: number, frequency: MailFrequency): Promise<void> {
  return site.db.write(async (tx) => {
    await lockUser(tx, userId);
    if (frequency === 'each') return tx.update(digests, { userId }, { frequency, dueAt: null });

    const wanted = await mailChoicesOf(tx, userId);
    if (!wanted.all_new_question) await chooseMail(tx, userId, 'all_new_question_for_following_tags', true);

    const digest = await tx.lock(digests, { userId });
    // Saving the same again must not put off one that is due.
    if (digest?.frequency === frequency) return;
    const now = site.clock();
    const dueAt = nextDueAt(frequency, now, site.settings.current.interface.time_zone);
    const chosen = { frequency, dueAt, coveredUntil: startOfNews(digest, now) };
    await (digest
      ? tx.update(digests, { userId }, chosen)
      : tx.insert(digests, { ...chosen, userId, sentAt: 0, suggested: '[]' }));
  });
}
