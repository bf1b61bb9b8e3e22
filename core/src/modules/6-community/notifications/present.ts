import { longId, type NotificationView } from '@askloom/sdk/contract';
import { unixSeconds } from '../../../kernel/clock';
import { loaded } from '../../../kernel/database';
import type { Site } from '../../1-base/site';
import { loadPeople, presentUser } from '../../2-members/accounts';
import { loadPlaces, mayReach, presentPlace } from '../../3-content/comments';
import { loadTags } from '../../3-content/tags';
import type { Audience } from '../../5-reading/threads';
import { activeBadges, badgeAwards, presentBadge } from '../badges';
import type { Notification } from './model';

type Subject = NotificationView['object_info'];

const NO_IDS = { question: '', answer: '', comment: '', badge_id: '' };

/** Loads what these entries are about in a fixed number of queries, and returns how to present each. */
export async function notificationViewer(
  site: Site,
  { viewer, t }: Audience,
  rows: Notification[],
): Promise<(row: Notification) => NotificationView> {
  const { db } = site;
  const idsOf = (type: Notification['subjectType']): number[] =>
    rows.flatMap(({ subjectType, subjectId }) => (subjectType === type ? subjectId : []));
  const [places, tags, awards, people] = await Promise.all([
    loadPlaces(db, idsOf('post')),
    loadTags(db, idsOf('tag')),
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
      const place = loaded(places, id);
      const address = presentPlace(site, place);
      const ids = { question: address.question_id, answer: address.answer_id, comment: address.comment_id };
      return {
        ...named(mayReach(viewer, place) ? address : undefined),
        object_type: place.type,
        object_id: address.object_id,
        object_map: { ...NO_IDS, ...ids },
      };
    },
    tag(id) {
      const tag = tags.find((one) => one.id === id && !one.deleted);
      const name = tag && { title: tag.name, url_title: tag.slug };
      return { ...named(name), object_type: 'tag', object_id: longId('tag', id), object_map: NO_IDS };
    },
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

  return ({ id, kind, actorId, subjectType, subjectId, amount, isRead, updatedAt }) => ({
    id: String(id),
    is_read: isRead,
    update_time: unixSeconds(updatedAt),
    rank: amount,
    kind,
    notification_action: t(`notification.action.${kind}`),
    user_info:
      actorId === null || kind.startsWith('down_voted') ? undefined : presentUser(site, loaded(people, actorId)),
    object_info: subjects[subjectType](subjectId),
  });
}
