import { DAY, MINUTE } from '../../../kernel/clock';
import { allOf, type CacheDefinition, isIn, type Page, type PageRange, type Sql, sql } from '../../../kernel/database';
import type { Site } from '../../1-base/site';
import { type MemberAccess, postInSpaces, tagInSpaces } from '../../3-content/access';
import { INBOX_KINDS, type Notification, notifications } from './model';

/** After this long, an entry no longer counts as new and a badge is no longer announced. */
const FRESH_MS = 30 * DAY;

/** An inactive badge is not shown, here as elsewhere. */
function ofActiveBadges(site: Site): Sql {
  const { inactive } = site.settings.current.badges;
  if (inactive.length === 0) return sql`true`;
  return sql`NOT (kind = 'earned_badge' AND EXISTS (SELECT 1 FROM badge_awards
    WHERE badge_awards.id = subject_id AND badge_id ${isIn(inactive)}))`;
}

/** An entry about a space that the member can no longer read is not there, until they can again. */
function shown(site: Site, access: MemberAccess): Sql {
  const subjectId = sql`notifications.subject_id`;
  const [post, tag] = [postInSpaces(access, subjectId), tagInSpaces(access, subjectId)];
  return allOf(
    ofActiveBadges(site),
    post && sql`subject_type <> 'post' OR ${post}`,
    tag && sql`subject_type <> 'tag' OR ${tag}`,
  );
}

export function listNotifications(
  site: Site,
  access: MemberAccess,
  { tab = '', group = 'all' }: { tab?: string; group?: string },
  range: PageRange,
): Promise<Page<Notification>> {
  const kinds = Object.entries(INBOX_KINDS).flatMap(([kind, belongsTo]) => (belongsTo === group ? kind : []));
  const condition = allOf(
    sql`user_id = ${access.viewer.id} AND tab = ${tab}`,
    tab === 'inbox' && group !== 'all' && sql`kind ${isIn(kinds)}`,
    shown(site, access),
  );
  return site.db.page(notifications, condition, sql`updated_at DESC, id DESC`, range);
}

interface Unseen {
  inbox: number;
  achievement: number;
  alertId: number | null;
  badgeId: number | null;
}

const UNSEEN: CacheDefinition<Unseen | undefined> = { max: 10_000, ttlMs: MINUTE };

async function countUnseen(site: Site, access: MemberAccess): Promise<Unseen | undefined> {
  const fresh = sql`user_id = ${access.viewer.id} AND created_at > ${site.clock() - FRESH_MS} AND ${shown(site, access)}`;
  const unseenIn = (tab: Notification['tab']): Sql =>
    sql`SELECT count(*) FROM notifications WHERE unseen AND tab = ${tab} AND ${fresh}`;
  const [unseen] = await site.db.query<Unseen>(
    sql`SELECT (${unseenIn('inbox')}) AS inbox, (${unseenIn('achievement')}) AS achievement, alert.id AS alert_id, badge_id
      FROM (SELECT 1) AS one LEFT JOIN (
        SELECT id, subject_id FROM notifications WHERE kind = 'earned_badge' AND NOT is_read AND ${fresh} ORDER BY id LIMIT 1
      ) AS alert ON true LEFT JOIN badge_awards ON badge_awards.id = subject_id`,
  );
  return unseen;
}

/** Every open tab asks this every three seconds, so for most members it is at most one query on small indexes. */
export function loadUnseen(site: Site, access: MemberAccess): Promise<Unseen | undefined> {
  return site.db.cached(UNSEEN, `${access.viewer.id} ${access.spaces.serial}`, () => countUnseen(site, access));
}
