import { longId, type NotificationView, type Reply } from '@askloom/sdk/contract';
import { readKeptText } from '../../../host';
import { unixSeconds } from '../../../kernel/clock';
import { loaded } from '../../../kernel/database';
import type { Translate } from '../../../kernel/languages';
import type { Site } from '../../1-base/site';
import { loadPeople, presentUser } from '../../2-members/accounts';
import { loadGroups } from '../../2-members/groups';
import { mayRead, type MemberAccess, presentSpaceOf, type ViewContext } from '../../3-content/access';
import { loadPosts, presentAddress, threadPostOf } from '../../3-content/posts';
import { loadTags } from '../../3-content/tags';
import { activeBadges, badgeAwards, presentBadge } from '../badges';
import { countQueues } from '../review';
import type { Notification } from './model';
import { loadUnseen } from './queries';

type Subject = NotificationView['object_info'];

const NO_IDS = { question: '', answer: '', comment: '', badge_id: '' };

/** These name a question, and so have other words for an article. */
const ABOUT_A_QUESTION = new Set<Notification['kind']>([
  'asked_in_space',
  'comment_question',
  'up_voted_question',
  'down_voted_question',
  'your_question_was_edited',
  'your_question_was_moved',
  'your_question_was_deleted',
  'your_question_was_approved',
]);

/** Loads what these entries are about in a fixed number of queries, and returns how to present each. */
export async function notificationPresenter(
  site: Site,
  { access, t, language }: ViewContext & { language: string },
  rows: Notification[],
): Promise<(row: Notification) => NotificationView> {
  const { db } = site;
  const idsOf = (type: Notification['subjectType']): number[] =>
    rows.flatMap(({ subjectType, subjectId }) => (subjectType === type ? subjectId : []));
  const [posts, tags, groups, awards, people] = await Promise.all([
    loadPosts(db, idsOf('post')),
    loadTags(db, idsOf('tag')),
    loadGroups(db),
    db.byIds(badgeAwards, idsOf('badge_award')),
    loadPeople(
      db,
      rows.map(({ actorId }) => actorId),
    ),
  ]);

  const named = (name?: { title: string; url_title: string }): Pick<Subject, 'title' | 'url_title' | 'is_hidden'> => ({
    title: name?.title ?? t('profile.hidden'),
    url_title: name?.url_title ?? '',
    is_hidden: !name,
  });

  const subjects: Record<Notification['subjectType'], (id: number) => Subject> = {
    post(id) {
      const post = loaded(posts, id);
      const address = presentAddress(site, post);
      const ids = { question: address.question_id, answer: address.answer_id, comment: address.comment_id };
      return {
        ...named(mayRead(access, threadPostOf(post)) ? address : undefined),
        space: presentSpaceOf(access, post.question),
        object_type: post.type,
        object_id: address.object_id,
        object_map: { ...NO_IDS, ...ids },
      };
    },
    tag(id) {
      const tag = tags.find((one) => one.id === id && !one.deleted);
      const name = tag && { title: tag.name, url_title: tag.slug };
      return { ...named(name), object_type: 'tag', object_id: longId('tag', id), object_map: NO_IDS };
    },
    group(id) {
      const group = groups.get(id);
      const name = group && { title: group.name, url_title: group.handle };
      return { ...named(name), object_type: 'tag', is_group: true, object_id: String(id), object_map: NO_IDS };
    },
    // The wire format has no type for this either.
    none: () => ({ ...named({ title: '', url_title: '' }), object_type: 'tag', object_id: '', object_map: NO_IDS }),
    badge_award(id) {
      const rule = activeBadges(site).find((one) => one.id === loaded(awards, id).badgeId);
      const badge = rule && presentBadge(rule, t);
      return {
        ...named(badge && { title: badge.name, url_title: '' }),
        object_type: 'badge_award',
        object_id: longId('badge_award', id),
        object_map: { ...NO_IDS, badge_id: badge?.id ?? '' },
      };
    },
  };

  const noticeOf = ({ plugin, message, path, subjectType, subjectId }: Notification): NotificationView['notice'] => {
    if (plugin === null || message === null) return undefined;
    const { from, text } = readKeptText(site.plugins, language, message);
    // The text may quote the post.
    if (subjectType === 'post' && !mayRead(access, loaded(posts, subjectId)))
      return { from, message: t('notification.hidden_notice'), path: '' };
    // The page may have been the plugin's own.
    return { from, message: text, path: (site.plugins.stateOf(plugin)?.enabled && path) || '' };
  };

  const present = ({
    id,
    kind,
    actorId,
    subjectType,
    subjectId,
    amount,
    isRead,
    updatedAt,
  }: Notification): NotificationView => ({
    id: String(id),
    is_read: isRead,
    update_time: unixSeconds(updatedAt),
    rank: amount,
    kind,
    notification_action: t(
      ABOUT_A_QUESTION.has(kind) && posts.get(subjectId)?.question.isArticle
        ? `notification.article.${kind}`
        : `notification.action.${kind}`,
    ),
    user_info:
      actorId === null || kind.startsWith('down_voted') ? undefined : presentUser(site, loaded(people, actorId)),
    object_info: subjects[subjectType](subjectId),
  });

  return (row) => {
    const notice = noticeOf(row);
    // A client that knows nothing of notices shows the action.
    return notice
      ? { ...present(row), notice, notification_action: `${notice.from}: ${notice.message}` }
      : present(row);
  };
}

export async function presentStatus(
  site: Site,
  access: MemberAccess,
  t: Translate,
): Promise<Reply<'GET notification/status'>> {
  const unseen = await loadUnseen(site, access);
  const queues = await countQueues(site, access);
  const rule = activeBadges(site).find(({ id }) => id === unseen?.badgeId);
  const badge = rule && presentBadge(rule, t);
  return {
    inbox: unseen?.inbox ?? 0,
    achievement: unseen?.achievement ?? 0,
    revision: queues.reduce((sum, { count }) => sum + count, 0),
    can_revision: queues.length > 0,
    badge_award: badge
      ? {
          notification_id: String(unseen?.alertId),
          badge_id: badge.id,
          name: badge.name,
          icon: badge.icon,
          level: badge.level,
        }
      : null,
  };
}
