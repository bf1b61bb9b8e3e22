import { Type, type Static } from '@sinclair/typebox';
import { defineCalls } from '../call';
import { BadgeLevel } from '../shapes/badges';
import { Nullable, ObjectId, OneOf, PageOf, Paging, Serial, Time } from '../shapes/primitives';
import { InSpace } from '../shapes/spaces';
import { UserBrief } from '../shapes/users';

const access = 'activated';
const Tab = OneOf(['inbox', 'achievement']);
const Nothing = Type.Object({});

const Notification = Type.Object({
  id: Serial,
  is_read: Type.Boolean(),
  update_time: Time,
  rank: Type.Integer({ description: 'The reputation that the post has brought' }),
  kind: Type.String({ description: 'A stable key, such as reply_to_you' }),
  notification_action: Type.String(),
  user_info: Type.Optional(UserBrief),
  notice: Type.Optional(
    Type.Object(
      {
        from: Type.String({ description: "The plugin's name" }),
        message: Type.String(),
        path: Type.String({ description: 'The page that it leads to, or "" if that is a post or nothing' }),
      },
      { description: "Of a plugin's entry" },
    ),
  ),
  object_info: Type.Object({
    title: Type.String(),
    url_title: Type.String({ description: "Or a tag's slug, or a group's handle" }),
    is_hidden: Type.Boolean({ description: 'The caller can no longer open it, and the title is a stand-in' }),
    object_id: Type.String(),
    object_type: OneOf(['question', 'answer', 'comment', 'tag', 'badge_award']),
    is_group: Type.Optional(Type.Boolean({ description: 'Apache Answer has no type for a group, so it is `tag`' })),
    ...InSpace,
    object_map: Type.Object({
      question: Type.String(),
      answer: Type.String(),
      comment: Type.String(),
      badge_id: Type.String(),
    }),
  }),
});
export type NotificationView = Static<typeof Notification>;

const Counts = Type.Object({
  inbox: Type.Integer(),
  achievement: Type.Integer(),
  revision: Type.Integer({ description: "What waits in the caller's review queues" }),
  can_revision: Type.Boolean(),
  badge_award: Nullable(
    Type.Object({
      notification_id: Serial,
      badge_id: ObjectId,
      name: Type.String(),
      icon: Type.String(),
      level: BadgeLevel,
    }),
  ),
});

export const notificationCalls = defineCalls({
  'GET notification/page': {
    summary: "A page of one of the caller's two tabs, last updated first. Empty without a known tab",
    access,
    input: Type.Object({
      ...Paging,
      type: Type.Optional(Type.String({ maxLength: 100, description: 'inbox or achievement' })),
      inbox_type: Type.Optional(OneOf(['all', 'posts', 'invites', 'votes'])),
    }),
    reply: PageOf(Notification),
  },
  'GET notification/status': {
    summary: 'What is new, and the oldest badge yet to be announced',
    access,
    reply: Counts,
  },
  'PUT notification/status': {
    summary: "Set a tab's count to zero. Its entries stay unread",
    access,
    input: Type.Object({ type: Tab }),
    reply: Counts,
  },
  'PUT notification/read/state': {
    summary: 'Mark an entry as read, which also takes it off the count',
    access,
    input: Type.Object({ id: Serial }),
    reply: Nothing,
  },
  'PUT notification/read/state/all': {
    summary: "Mark a tab's entries as read. Its count stays",
    access,
    input: Type.Object({ type: Tab }),
    reply: Nothing,
  },
});
