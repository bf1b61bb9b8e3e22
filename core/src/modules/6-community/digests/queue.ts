// Digests go out one at a time, in a queue of their own, so that thousands hold up no page and no other mail.
import { MINUTE } from '../../../kernel/clock';
import { sql } from '../../../kernel/database';
import { defineQueue } from '../../../kernel/jobs';
import { canSendMail } from '../../1-base/mail';
import type { Site } from '../../1-base/site';
import { type DigestFrequency, nextDueAt, PERIOD_MS } from './schedule';
import { type DigestJob, sendDigest } from './send-digest';

/** Every zone's hours begin on a quarter of UTC's. */
const CHECK_EVERY_MS = 15 * MINUTE;
const BATCH_SIZE = 100;

/** A job for each member, so that one who cannot be reached holds up no other. Behind each batch, null queues the next. */
const DIGEST_MAIL = defineQueue<DigestJob | null>('digest-mail');

/** Each is next due counting from now, so a site that was down for days sends one digest, not one for each day. */
async function queueBatch(site: Site): Promise<void> {
  if (!canSendMail(site)) return;
  const now = site.clock();
  const { time_zone: timeZone } = site.settings.current.interface;
  await site.db.write(async (tx) => {
    const jobs: DigestJob[] = [];
    for (const frequency of Object.keys(PERIOD_MS) as DigestFrequency[]) {
      const isDue = sql`frequency = ${frequency} AND due_at <= ${now}`;
      // The outer condition is tested again on a row that another node has just taken.
      const userIds = await tx.values(
        sql`UPDATE digests SET due_at = ${nextDueAt(frequency, now, timeZone)}
          WHERE user_id IN (SELECT user_id FROM digests WHERE ${isDue} LIMIT ${BATCH_SIZE}) AND ${isDue} RETURNING user_id`,
      );
      jobs.push(...userIds.map((userId) => ({ userId, queuedAt: now })));
    }
    if (jobs.length > 0) site.jobs.enqueueAll(tx, DIGEST_MAIL, [...jobs, null]);
  });
}

export async function sendDigestsWhenDue(site: Site): Promise<void> {
  site.jobs.handle(DIGEST_MAIL, (job) => (job ? sendDigest(site, job) : queueBatch(site)));
  await site.jobs.repeat('digests-due', CHECK_EVERY_MS, () => queueBatch(site));
}
