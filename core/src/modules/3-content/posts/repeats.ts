import { MINUTE } from '../../../kernel/clock';
import { column, defineTable, sql, type Tx } from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import type { RetentionRule } from '../../../kernel/retention';
import { digest } from '../../../kernel/secrets';
import type { Site } from '../../1-base/site';

const WINDOW_MS = 5 * MINUTE;

export const recentRequests = defineTable(
  'recent_requests',
  { digest: column.text, expiresAt: column.time },
  { uncached: true },
);

/** Refuses what was just posted. The mark shares the post's transaction, so a failed request leaves none. */
export async function guardAgainstRepeat(site: Site, tx: Tx, request: unknown[]): Promise<void> {
  const now = site.clock();
  const key = digest(JSON.stringify(request));
  await tx.query(sql`DELETE FROM recent_requests WHERE digest = ${key} AND expires_at <= ${now}`);
  if (!(await tx.insertIfNew(recentRequests, { digest: key, expiresAt: now + WINDOW_MS }))) {
    throw new Refusal('base.duplicate_request_error');
  }
}

export const REQUEST_RETENTION: RetentionRule<typeof recentRequests> = {
  table: recentRequests,
  key: 'digest',
  expired: (now) => sql`expires_at <= ${now}`,
};
