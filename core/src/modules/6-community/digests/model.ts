import type { MailFrequency } from '@askloom/sdk/contract';
import { column, defineTable, type RowOf, sql } from '../../../kernel/database';

/** A member has a row once they have chosen a digest. Their mail choices say what it is about, and this how often. */
export const digests = defineTable(
  'digests',
  {
    userId: column.integer,
    frequency: column.word<MailFrequency>(),
    /** When the next is queued. Null while they take a mail for each question. */
    dueAt: column.nullable(column.time),
    /** What was published after this is news. */
    coveredUntil: column.time,
    /** When the last one set out, or 0. */
    sentAt: column.time,
    /** JSON: the keys of the unanswered questions that they have been shown, the latest first. */
    suggested: column.text,
  },
  { uncached: true },
);

export type Digest = RowOf<typeof digests>;

/** A condition on `users`. */
export const takesDigest = sql`EXISTS (SELECT 1 FROM digests WHERE digests.user_id = users.id AND frequency <> 'each')`;
