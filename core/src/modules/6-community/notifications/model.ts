import { column, defineTable, type RowOf } from '../../../kernel/database';

/** Each kind of inbox entry, with its sub-type. */
export const INBOX_KINDS = {
  answer_the_question: 'posts',
  update_answer: 'posts',
  update_question: 'posts',
  accept_answer: 'posts',
  reply_to_you: 'posts',
  mention_you: 'posts',
  comment_question: 'posts',
  comment_answer: 'posts',
  your_question_was_edited: 'posts',
  your_answer_was_edited: 'posts',
  your_comment_was_edited: 'posts',
  your_edit_was_approved: 'posts',
  your_edit_was_rejected: 'posts',
  edit_of_your_post_was_rejected: 'posts',
  asked_in_space: 'posts',
  mention_your_group: 'posts',
  your_question_was_moved: 'posts',
  your_question_is_closed: 'posts',
  your_question_was_deleted: 'posts',
  your_answer_was_deleted: 'posts',
  your_comment_was_deleted: 'posts',
  your_question_was_approved: 'posts',
  your_answer_was_approved: 'posts',
  your_comment_was_approved: 'posts',
  from_plugin: 'posts',
  up_voted_question: 'votes',
  up_voted_answer: 'votes',
  up_voted_comment: 'votes',
  down_voted_question: 'votes',
  down_voted_answer: 'votes',
  invited_you_to_answer: 'invites',
  invited_your_group: 'invites',
  named_you_editor: 'invites',
  named_your_group_editor: 'invites',
  asked_to_join_group: 'invites',
  let_you_into_group: 'invites',
  declined_your_request: 'invites',
} as const;

export type InboxKind = keyof typeof INBOX_KINDS;

/** Two unique indexes, on a member with `event` and with `topic`, are all that keeps anyone from being told twice. */
export const notifications = defineTable('notifications', {
  id: column.generatedKey,
  userId: column.integer,
  tab: column.word<'inbox' | 'achievement'>(),
  kind: column.word<InboxKind | 'earned_reputation' | 'earned_badge'>(),
  /** The same each time that one event is delivered. */
  event: column.text,
  /** Set on what is told only once, however many events bring it up. */
  topic: column.nullable(column.text),
  actorId: column.nullable(column.integer),
  subjectType: column.word<'post' | 'tag' | 'group' | 'badge_award' | 'none'>(),
  subjectId: column.integer,
  amount: column.counter,
  /** These three are for a plugin's entry: its slug, its text from `keepText`, and the page that it leads to. */
  plugin: column.nullable(column.text),
  message: column.nullable(column.text),
  path: column.nullable(column.text),
  isRead: column.flag,
  /** It counts towards its tab's number in the top bar, which is kept apart from being read. */
  unseen: column.flag,
  createdAt: column.time,
  updatedAt: column.time,
});

export type Notification = RowOf<typeof notifications>;
