// The mail that has not gone out, for the admin to see.
import { DAY } from '../../../kernel/clock';
import { column, defineTable, sql, type Tx } from '../../../kernel/database';
import { failedJobsIn, retryFailedJobs } from '../../../kernel/jobs';
import type { Site } from '../site';

const BOUNCE_KEPT_MS = 30 * DAY;
const LONGEST_TEXT = 500;

/** One row an address, with its latest bounce. */
export const bounces = defineTable(
  'mail_bounces',
  { address: column.text, subject: column.text, reply: column.text, times: column.counter, lastAt: column.time },
  { uncached: true },
);

const shortened = (text: string): string => text.slice(0, LONGEST_TEXT).replaceAll('\0', '').toWellFormed();

export async function recordBounce(
  { db, clock }: Site,
  address: string,
  subject: string,
  reply: string,
): Promise<void> {
  await db.write((tx) =>
    tx.query(
      sql`INSERT INTO mail_bounces (address, subject, reply, times, last_at)
        VALUES (${address}, ${shortened(subject)}, ${shortened(reply)}, 1, ${clock()})
        ON CONFLICT (address) DO UPDATE SET subject = excluded.subject, reply = excluded.reply,
          times = mail_bounces.times + 1, last_at = excluded.last_at`,
    ),
  );
}

export function forgetOldBounces({ retention }: Site): void {
  retention.add({ table: bounces, key: 'address', expired: (now) => sql`last_at <= ${now - BOUNCE_KEPT_MS}` });
}

/** A queue whose jobs send mail has a name that ends in `-mail`. */
const mailQueuesOf = ({ jobs }: Site): string[] => jobs.handledQueues.filter((name) => /^[\w-]+-mail$/.test(name));

/** The mail that has failed and is still kept: to be retried, or until the settings are put right. */
export function unsentMail(site: Site): Promise<{ count: number; error: string }> {
  return failedJobsIn(site.db.backgroundReader, mailQueuesOf(site));
}

export function retryUnsentMail(site: Site, tx: Tx): Promise<void> {
  return retryFailedJobs(tx, site.clock(), mailQueuesOf(site));
}
