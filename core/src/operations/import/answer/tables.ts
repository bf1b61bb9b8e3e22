import { type AnyStagedTable, defineStagedTable } from '../staging';

// The tables of Apache Answer that are read, under their own names. A column that a version lacks is empty.

export const STATUS = { closed: 2, suspended: 9, deleted: 10, pending: 11 };

const stamped = { id: 'number', createdAt: 'time' } as const;
const post = {
  id: 'key',
  createdAt: 'time',
  updatedAt: 'time',
  userId: 'number',
  status: 'number',
  originalText: 'text',
} as const;

export const oldUsers = defineStagedTable('user', {
  ...stamped,
  username: 'text',
  displayName: 'text',
  eMail: 'text',
  pass: 'text',
  avatar: 'text',
  website: 'text',
  location: 'text',
  language: 'text',
  colorScheme: 'text',
  bio: 'text',
  status: 'number',
  mailStatus: 'number',
  rank: 'number',
  lastLoginDate: 'time',
  suspendedUntil: 'time',
});
export const oldRoles = defineStagedTable('user_role_rel', { id: 'number', userId: 'number', roleId: 'number' }, [
  'user_id',
]);
export const oldMailChoices = defineStagedTable(
  'user_notification_config',
  { id: 'number', userId: 'number', source: 'text', channels: 'text' },
  ['user_id'],
);

export const oldQuestions = defineStagedTable('question', {
  ...post,
  title: 'text',
  inviteUserId: 'text',
  acceptedAnswerId: 'key',
  pin: 'number',
  show: 'number',
  viewCount: 'number',
  postUpdateTime: 'time',
});
export const oldAnswers = defineStagedTable('answer', { ...post, questionId: 'key' }, ['question_id']);
export const oldComments = defineStagedTable(
  'comment',
  { ...post, objectId: 'key', replyUserId: 'number', replyCommentId: 'key' },
  ['object_id'],
);
export const oldTags = defineStagedTable('tag', {
  ...post,
  slugName: 'text',
  displayName: 'text',
  mainTagId: 'key',
  recommend: 'number',
  reserved: 'number',
});
export const oldTagging = defineStagedTable(
  'tag_rel',
  { id: 'number', objectId: 'key', tagId: 'key', status: 'number' },
  ['object_id'],
);
export const oldRevisions = defineStagedTable(
  'revision',
  { ...stamped, objectId: 'key', userId: 'number', status: 'number', log: 'text', content: 'text' },
  ['object_id'],
);
export const oldBookmarks = defineStagedTable(
  'collection',
  { id: 'key', createdAt: 'time', userId: 'number', objectId: 'key' },
  ['object_id'],
);
export const oldMeta = defineStagedTable('meta', { ...stamped, objectId: 'key', key: 'text', value: 'text' }, [
  'object_id',
]);

/** `kind` is not Answer's: it is filled with the key that `activity_type` has in `config`. */
export const oldActivities = defineStagedTable(
  'activity',
  {
    ...stamped,
    userId: 'number',
    triggerUserId: 'number',
    objectId: 'key',
    activityType: 'number',
    cancelled: 'number',
    rank: 'number',
    kind: 'text',
  },
  ['object_id', 'user_id'],
);

export const oldFlags = defineStagedTable(
  'report',
  {
    id: 'key',
    createdAt: 'time',
    userId: 'number',
    objectId: 'key',
    reportType: 'number',
    status: 'number',
    content: 'text',
  },
  ['object_id'],
);
export const oldReviews = defineStagedTable(
  'review',
  { id: 'number', objectId: 'key', status: 'number', reason: 'text' },
  ['object_id'],
);
export const oldBadges = defineStagedTable('badge', { id: 'key', name: 'text', status: 'number' });
export const oldAwards = defineStagedTable('badge_award', {
  id: 'key',
  createdAt: 'time',
  userId: 'number',
  badgeId: 'key',
  awardKey: 'key',
});
export const oldConfig = defineStagedTable('config', { id: 'number', key: 'text', value: 'text' });
export const oldSettings = defineStagedTable('site_info', { id: 'number', type: 'text', content: 'text' });
const oldSequence = defineStagedTable('uniqid', { id: 'number' });

export const STAGED_TABLES: AnyStagedTable[] = [
  oldUsers,
  oldRoles,
  oldMailChoices,
  oldQuestions,
  oldAnswers,
  oldComments,
  oldTags,
  oldTagging,
  oldRevisions,
  oldBookmarks,
  oldMeta,
  oldActivities,
  oldFlags,
  oldReviews,
  oldBadges,
  oldAwards,
  oldConfig,
  oldSettings,
  oldSequence,
];

/** The tables that are only counted, for the report. */
export const LEFT_BEHIND = {
  notification: 'notifications; inboxes start empty',
  user_external_login: 'links to outside logins; single sign-on finds each member again by their verified address',
  plugin_config: "plugins' settings; Answer's plugins do not run here",
};

/** Whatever cannot be read as an object is an empty one. */
export function objectIn<Shape extends object>(json = ''): Partial<Shape> {
  try {
    const value: unknown = JSON.parse(json);
    return typeof value === 'object' && value !== null ? value : {};
  } catch {
    return {};
  }
}

export function listIn<Item>(value: unknown): Item[] {
  return Array.isArray(value) ? (value as Item[]).filter((item) => item !== null) : [];
}
