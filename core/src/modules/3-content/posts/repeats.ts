import { MINUTE } from '../../../kernel/clock';
import { column, defineTable, sql, type Tx } from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import type { RetentionRule } from '../../../kernel/retention';
import { digest } from '../../../kernel/secrets';
import type { Site } from '../../1-base/site';
import { loadPosts } from './load';
import { isDeleted } from './model';
import { presentAddress } from './present';

const WINDOW_MS = 5 * MINUTE;

export const recentRequests = defineTable(
  'recent_requests',
  { digest: column.text, expiresAt: column.time, postId: column.nullable(column.integer) },
  { uncached: true },
);

/** Names the earlier post while that stands, for a client that never got the reply to it. */
async function refusalOfRepeat(site: Site, tx: Tx, key: string): Promise<Refusal> {
  const { postId = null } = (await tx.find(recentRequests, { digest: key })) ?? {};
  const [post] = (await loadPosts(tx, [postId])).values();
  const data = post && !isDeleted(post) ? { object_id: presentAddress(site, post).object_id } : undefined;
  return new Refusal('base.duplicate_request_error', { data });
}

/** Refuses what was just posted. The mark shares the post's transaction, so a failed request leaves none. */
export async function unlessRepeated<Created extends { id: number }>(
  site: Site,
  tx: Tx,
  request: unknown[],
  create: () => Promise<Created>,
): Promise<Created> {
  const now = site.clock();
  const key = digest(JSON.stringify(request));
  const marked = await tx.query(
    sql`INSERT INTO recent_requests (digest, expires_at) VALUES (${key}, ${now + WINDOW_MS}) ON CONFLICT (digest)
      DO UPDATE SET expires_at = excluded.expires_at WHERE recent_requests.expires_at <= ${now} RETURNING digest`,
  );
  if (marked.length === 0) throw await refusalOfRepeat(site, tx, key);
  const post = await create();
  await tx.update(recentRequests, { digest: key }, { postId: post.id });
  return post;
}

export const REQUEST_RETENTION: RetentionRule<typeof recentRequests> = {
  table: recentRequests,
  key: 'digest',
  expired: (now) => sql`expires_at <= ${now}`,
};
