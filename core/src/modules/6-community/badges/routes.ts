import { foldText, type Input, keyOf, type Reply } from '@askloom/sdk/contract';
import { unixSeconds } from '../../../kernel/clock';
import { allOf, loaded, sql } from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import { type Api, pageRange } from '../../../kernel/http';
import type { Translate } from '../../../kernel/languages';
import { audit } from '../../1-base/audit';
import type { Site } from '../../1-base/site';
import { loadPeople, presentUser } from '../../2-members/accounts';
import { type Access, mayShowOnProfile, type ViewContext } from '../../3-content/access';
import { loadPosts, presentAddress } from '../../3-content/posts';
import { requireOwner } from '../../5-reading/profiles';
import { awardOnEvents, badgeAwards, countAwards } from './awards';
import { activeBadges, type BadgeRule, BADGES, presentBadge } from './rules';

const RECENT = 10;

function requireBadge(among: BadgeRule[], wireId: string): BadgeRule {
  const rule = among.find(({ id }) => id === keyOf('badge', wireId));
  if (!rule) throw new Refusal('error.badge.object_not_found');
  return rule;
}

const NO_POST = {
  object_type: '',
  object_id: '',
  question_id: '',
  answer_id: '',
  comment_id: '',
  title: '',
  url_title: '',
};

async function listAwards(
  site: Site,
  access: Access,
  input: Input<'GET badge/awards/page'>,
): Promise<Reply<'GET badge/awards/page'>> {
  const { db } = site;
  const rule = requireBadge(activeBadges(site), input.badge_id);
  const owner = input.username && (await requireOwner(db, input.username));
  const condition = allOf(sql`badge_id = ${rule.id}`, owner ? sql`user_id = ${owner.id}` : undefined);
  const { count, rows } = await db.page(badgeAwards, condition, sql`id DESC`, pageRange(input));
  const people = await loadPeople(
    db,
    rows.map(({ userId }) => userId),
  );
  const posts = await loadPosts(
    db,
    rows.map(({ postId }) => postId),
  );

  const list = rows.map(({ userId, postId, createdAt }) => {
    const post = posts.get(postId ?? 0);
    const isOnShow = post && mayShowOnProfile(access, post, userId);
    const { title, url_title: slug, ...ids } = isOnShow ? presentAddress(site, post) : NO_POST;
    const author = presentUser(site, loaded(people, userId));
    return { ...ids, url_title: title, slug, created_at: unixSeconds(createdAt), author_user_info: author };
  });
  return { count, list };
}

function publicRoutes(site: Site, api: Api<Access>): void {
  const counter = async ({ access: { viewer }, t }: ViewContext): Promise<(rule: BadgeRule) => Reply<'GET badge'>> => {
    const [awarded, earned] = await Promise.all([countAwards(site.db), viewer && countAwards(site.db, viewer.id)]);
    return (rule) => ({
      ...presentBadge(rule, t),
      award_count: awarded.get(rule.id) ?? 0,
      earned_count: earned?.get(rule.id) ?? 0,
      is_single: !rule.perPost,
    });
  };

  const earnedBy = async (username: string, t: Translate, most?: number): Promise<Reply<'GET badge/user/awards'>> => {
    const counts = await countAwards(site.db, (await requireOwner(site.db, username)).id);
    const earned = [...counts].flatMap(([id, count]) =>
      activeBadges(site).flatMap((rule) => (rule.id === id ? { ...presentBadge(rule, t), earned_count: count } : [])),
    );
    const list = earned.slice(0, most);
    return { count: list.length, list };
  };

  api.on('GET badges', async (context) => {
    const active = activeBadges(site);
    const present = await counter(context);
    return [...new Set(active.map(({ group }) => group))].map((group) => ({
      group_name: context.t(`badge.group.${group}`),
      badges: active.filter((rule) => rule.group === group).map(present),
    }));
  });
  api.on('GET badge', async (context) => (await counter(context))(requireBadge(activeBadges(site), context.input.id)));
  api.on('GET badge/awards/page', ({ access, input }) => listAwards(site, access, input));
  api.on('GET badge/user/awards', ({ input, t }) => earnedBy(input.username, t));
  api.on('GET badge/user/awards/recent', ({ input, t }) => earnedBy(input.username, t, RECENT));
}

function adminRoutes(site: Site, api: Api<Access>): void {
  api.on('GET admin/badges', async ({ input, t }) => {
    const awarded = await countAwards(site.db);
    const query = input.q?.trim() ?? '';
    const id = keyOf('badge', /^badge:\s*(\w+)$/.exec(query)?.[1] ?? '');
    const matches = BADGES.filter((rule) => id === undefined || rule.id === id)
      .map((rule) => ({
        ...presentBadge(rule, t),
        group_name: t(`badge.group.${rule.group}`),
        award_count: awarded.get(rule.id) ?? 0,
        status: activeBadges(site).includes(rule) ? ('active' as const) : ('inactive' as const),
      }))
      .filter(({ name, status }) =>
        query ? id !== undefined || foldText(name).includes(foldText(query)) : status === (input.status ?? status),
      );
    const { page, size } = pageRange(input);
    return { count: matches.length, list: matches.slice((page - 1) * size, page * size) };
  });

  api.on('PUT admin/badge/status', ({ viewer, input: { id: wireId, status } }) =>
    site.db.write(async (tx) => {
      const { id, key } = requireBadge(BADGES, wireId);
      await tx.lockName('badges');
      const { inactive } = (await site.settings.read(tx)).badges;
      if (inactive.includes(id) === (status === 'inactive')) return;
      const changed = status === 'inactive' ? [...inactive, id] : inactive.filter((other) => other !== id);
      await site.settings.save(tx, 'badges', { inactive: changed });
      await audit(site, tx, viewer.id, `settings.badge_${status}`, { label: key });
    }),
  );
}

export function setUpBadges(site: Site, api: Api<Access>): void {
  publicRoutes(site, api);
  adminRoutes(site, api);
  awardOnEvents(site);
}
