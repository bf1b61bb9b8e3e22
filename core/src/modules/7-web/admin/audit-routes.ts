import { localeOf, type UserBrief } from '@askloom/sdk/contract';
import { DAY, unixSeconds } from '../../../kernel/clock';
import { allOf, loaded, type Sql, sql } from '../../../kernel/database';
import { type Api, pageRange } from '../../../kernel/http';
import { auditEntries } from '../../1-base/audit';
import type { Site } from '../../1-base/site';
import { loadPeople, namedLike, presentUser } from '../../2-members/accounts';
import { loadPosts, presentAddress } from '../../3-content/posts';
import { changesIn, wordDetail } from './audit-details';

const PAGE_SIZE = 20;

/** A deleted account keeps its name here, which is how to find what was done to a spammer. */
const namedIn = (key: Sql, typed = ''): Sql | false =>
  typed.trim() !== '' && sql`${key} IN (SELECT id FROM users WHERE ${namedLike(typed.trim().replace(/^@/, ''))})`;

export function auditRoutes(site: Site, api: Api): void {
  const { db } = site;

  api.on('GET admin/audit/page', async ({ input, t, language }) => {
    const condition = allOf(
      input.area && sql`area = ${input.area}`,
      namedIn(sql`actor_id`, input.actor),
      namedIn(sql`user_id`, input.user),
      input.in_days !== undefined && sql`created_at > ${site.clock() - input.in_days * DAY}`,
    );
    const { count, rows } = await db.page(auditEntries, condition, sql`id DESC`, pageRange(input, PAGE_SIZE));
    const people = await loadPeople(
      db,
      rows.flatMap(({ actorId, userId }) => [actorId, userId]),
    );
    const posts = await loadPosts(
      db,
      rows.map(({ postId }) => postId),
    );
    const person = (id: number | null): UserBrief | null => {
      const found = people.get(id ?? 0);
      return found ? { ...presentUser(site, found), username: found.username, display_name: found.displayName } : null;
    };

    const { time_zone: timeZone } = site.settings.current.interface;
    const times = new Intl.DateTimeFormat(localeOf(site.languages.orEnglish(language)), {
      timeZone,
      dateStyle: 'medium',
      timeStyle: 'long',
    });
    const formatTime = (time: Date): string => times.format(time);

    const list = rows.map(({ id, createdAt, action, actorId, userId, postId, label, detail }) => {
      const post = postId === null ? null : presentAddress(site, loaded(posts, postId));
      return {
        id: String(id),
        created_at: unixSeconds(createdAt),
        action,
        action_name: t(`audit.${action}`, { post: { key: `audit.post.${post?.object_type ?? 'none'}` } }),
        actor: person(actorId),
        user: person(userId),
        post,
        label,
        detail: wordDetail(action, detail, { t, formatTime }),
        changes: changesIn(action, detail),
      };
    });
    return { count, list };
  });
}
