import type { Input, Reply } from '@askloom/sdk/contract';
import { DAY, MINUTE } from '../../../kernel/clock';
import { allOf, type CacheDefinition, isIn, type Page, type PageRange, type Sql, sql } from '../../../kernel/database';
import type { Member } from '../../../kernel/http';
import type { Translate } from '../../../kernel/languages';
import type { Site } from '../../1-base/site';
import { activeBadges, presentBadge } from '../badges';
import { countQueues } from '../review';
import { INBOX_KINDS, type Notification, notifications } from './model';

/** After this long, an entry no longer counts as new and a badge is no longer announced. */
const FRESH_MS = 30 * DAY;

/** An inactive badge is not shown, here as elsewhere. */
function shown(site: Site): Sql {
  const { inactive } = site.settings.current.badges;
  if (inactive.length === 0) return sql`true`;
  return sql`NOT (kind = 'earned_badge' AND EXISTS (SELECT 1 FROM badge_awards
    WHERE badge_awards.id = subject_id AND badge_id ${isIn(inactive)}))`;
}

export function listNotifications(
  site: Site,
  userId: number,
  { type = '', inbox_type: subType = 'all' }: Input<'GET notification/page'>,
  range: PageRange,
): Promise<Page<Notification>> {
  const kinds = Object.entries(INBOX_KINDS).flatMap(([kind, belongsTo]) => (belongsTo === subType ? kind : []));
  const condition = allOf(
    sql`user_id = ${userId} AND tab = ${type}`,
    type === 'inbox' && subType !== 'all' && sql`kind ${isIn(kinds)}`,
    shown(site),
  );
  return site.db.page(notifications, condition, sql`updated_at DESC, id DESC`, range);
}

interface News {
  inbox: number;
  achievement: number;
  alertId: number | null;
  badgeId: number | null;
}

const NEWS: CacheDefinition<News | undefined> = {
  tables: ['notifications', 'badge_awards'],
  max: 10_000,
  ttlMs: MINUTE,
};

async function newsFor(site: Site, member: Member): Promise<News | undefined> {
  const fresh = sql`user_id = ${member.id} AND created_at > ${site.clock() - FRESH_MS} AND ${shown(site)}`;
  const unseenIn = (tab: Notification['tab']): Sql =>
    sql`SELECT count(*) FROM notifications WHERE unseen AND tab = ${tab} AND ${fresh}`;
  const [news] = await site.db.query<News>(
    sql`SELECT (${unseenIn('inbox')}) AS inbox, (${unseenIn('achievement')}) AS achievement, alert.id AS alert_id, badge_id
      FROM (SELECT 1) AS one LEFT JOIN (
        SELECT id, subject_id FROM notifications WHERE kind = 'earned_badge' AND NOT is_read AND ${fresh} ORDER BY id LIMIT 1
      ) AS alert ON true LEFT JOIN badge_awards ON badge_awards.id = subject_id`,
  );
  return news;
}

/** Every open tab asks this every three seconds, so for most members it is at most one query on small indexes. */
export async function statusFor(site: Site, member: Member, t: Translate): Promise<Reply<'GET notification/status'>> {
  const news = await site.db.cached(NEWS, member.id, () => newsFor(site, member));
  const queues = await countQueues(site, member);
  const rule = activeBadges(site).find(({ id }) => id === news?.badgeId);
  const badge = rule && presentBadge(rule, t);
  return {
    inbox: news?.inbox ?? 0,
    achievement: news?.achievement ?? 0,
    revision: queues.reduce((sum, { count }) => sum + count, 0),
    can_revision: queues.length > 0,
    badge_award: badge
      ? {
          notification_id: String(news?.alertId),
          badge_id: badge.id,
          name: badge.name,
          icon: badge.icon,
          level: badge.level,
        }
      : null,
  };
}
