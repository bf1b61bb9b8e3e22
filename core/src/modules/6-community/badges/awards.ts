import type { SiteEvent } from '@askloom/sdk/contract';
import { allOf, type CacheDefinition, column, defineTable, type Reader, sql, UNSYNCED } from '../../../kernel/database';
import type { Site } from '../../1-base/site';
import { loadPeople } from '../../2-members/accounts';
import { loadPosts } from '../../3-content/posts';
import { activeBadges, type BadgeRule, BADGES, type Claim } from './rules';

/** An award is never taken back. */
export const badgeAwards = defineTable('badge_awards', {
  id: column.generatedKey,
  badgeId: column.integer,
  userId: column.integer,
  /** The post for a badge that is earned once per post, and otherwise 0. A unique index covers it. */
  occasion: column.counter,
  postId: column.nullable(column.integer),
  createdAt: column.time,
});

/** Does nothing for an inactive badge, for a bot, or for a claim that was granted before. */
export async function grant(site: Site, rule: BadgeRule, { userId, postId }: Claim): Promise<void> {
  const key = { userId, badgeId: rule.id, occasion: rule.perPost ? (postId ?? 0) : 0 };
  // Nearly every claim is one that was granted before, and should not wait its turn to write.
  if (!activeBadges(site).includes(rule) || (await site.db.backgroundReader.find(badgeAwards, key))) return;
  if ((await loadPeople(site.db, [userId])).get(userId)?.botOf) return;
  await site.db.write(async (tx) => {
    const award = await tx.insertIfNew(badgeAwards, { ...key, postId: postId ?? null, createdAt: site.clock() });
    if (award) site.outbox.emit(tx, 'badge.awarded', { userId, awardId: award.id });
  }, UNSYNCED);
}

export function awardOnEvents(site: Site): void {
  site.outbox.subscribe('badges', [...new Set(BADGES.flatMap(({ on }) => on))], async (events) => {
    const postIdOf = (event: SiteEvent): number => ('postId' in event && event.postId) || 0;
    const posts = await loadPosts(site.db.backgroundReader, events.map(postIdOf));
    for (const event of events) {
      for (const rule of BADGES.filter(({ on }) => on.includes(event.name))) {
        const claim = await rule.claim?.({ site, event, post: posts.get(postIdOf(event)) });
        if (claim) await grant(site, rule, claim);
      }
    }
  });
}

const COUNTS: CacheDefinition<Map<number, number>> = { max: 1000 };

/** How often each badge has been awarded, to anyone or to one member. The last to be awarded comes first. */
export function countAwards(db: Reader, userId?: number): Promise<Map<number, number>> {
  return db.cached(COUNTS, userId ?? 'all', async () => {
    const rows = await db.query<{ badgeId: number; count: number }>(
      sql`SELECT badge_id, count(*) AS count FROM badge_awards WHERE ${allOf(userId !== undefined && sql`user_id = ${userId}`)}
      GROUP BY badge_id ORDER BY max(id) DESC`,
    );
    return new Map(rows.map(({ badgeId, count }) => [badgeId, count]));
  });
}
