// Who is notified of each event, and who is mailed.
import type { EventName, SiteEvent } from '@askloom/sdk/contract';
import { isIn, type Sql, sql } from '../../../kernel/database';
import { memberOf } from '../../2-members/groups';
import { membersAt } from '../../3-content/access';
import { type Post, threadPostOf } from '../../3-content/posts';
import { hasChosen } from '../../3-content/spaces';
import type { InboxKind } from './model';
import type { PostMail } from './post-mail';

export interface Notice {
  kind: InboxKind;
  /** A condition on `users`. */
  to: Sql;
  topic?: string;
  mail?: PostMail['kind'];
  /** It is about their own work, so they get it even if the post is deleted. The inbox then shows no title. */
  outlivesPost?: boolean;
}

/** With the names that its text mentions, and the keys of the groups among those. */
type Mentioning = Post & { mentions: string[]; groupIds: number[] };

type EventNamed<Name extends EventName> = Extract<SiteEvent, { name: Name }>;
type Rule<Name extends EventName> = (post: Mentioning, event: EventNamed<Name>) => Notice[];

const member = (id: number | null | undefined): Sql => sql`users.id = ${id ?? 0}`;

const followers = ({ question }: Post): Sql =>
  sql`users.id IN (SELECT user_id FROM follows WHERE object_type = 'question' AND object_id = ${question.id})`;

/** Someone who has been told of a post is not told again when an edit of it names them. */
const heardOf = ({ id }: Post): string => `post ${id}`;

function mentioned(post: Mentioning): Notice[] {
  const topic = heardOf(post);
  const byName: Notice = { kind: 'mention_you', to: sql`username ${isIn(post.mentions)}`, topic };
  if (post.groupIds.length === 0) return [byName];
  return [byName, { kind: 'mention_your_group', to: memberOf(post.groupIds), topic }];
}

const spaceFollowers = (post: Post): Notice[] =>
  post.question.unlisted ? [] : [{ kind: 'asked_in_space', to: hasChosen('follow', post.question.spaceId) }];

const toAuthor = (kind: InboxKind, { row }: Post, topic?: string): Notice[] => [
  { kind, to: member(row.authorId), topic },
];

function voted(post: Post, { vote, actorId }: { vote: number; actorId: number }): Notice[] {
  if (vote === 0) return [];
  const kind =
    vote === 1 || post.type === 'comment' ? (`up_voted_${post.type}` as const) : (`down_voted_${post.type}` as const);
  return toAuthor(kind, post, `${kind} ${post.id} by ${actorId}`);
}

const edited = (post: Post): Notice[] => toAuthor(`your_${post.type}_was_edited`, post);

function namedEditors(post: Post, { userIds, groupIds }: EventNamed<'question.editors_named'>): Notice[] {
  const told = { topic: `editing of ${post.id}`, mail: 'named_editor' } as const;
  const canEdit = membersAt(post.question.spaceId, 'answer');
  return [
    { kind: 'named_you_editor', to: sql`users.id ${isIn(userIds)}`, ...told },
    { kind: 'named_your_group_editor', to: sql`${memberOf(groupIds)} AND ${canEdit}`, ...told },
  ];
}

export function toSuggester({ name, userId }: EventNamed<'suggestion.approved' | 'suggestion.rejected'>): Notice {
  const kind = name === 'suggestion.approved' ? 'your_edit_was_approved' : 'your_edit_was_rejected';
  return { kind, to: member(userId), outlivesPost: true };
}

/**
 * Of an event's notices that include a person, the first is their inbox entry, and the first that has a
 * mail is their mail. So nobody gets two of either, and the event's actor gets neither.
 */
export const RECIPIENTS: { [Name in EventName]?: Rule<Name> } = {
  'question.asked': (post) => [...mentioned(post), ...spaceFollowers(post)],
  'question.edited': (post) => [...edited(post), ...mentioned(post), { kind: 'update_question', to: followers(post) }],
  'question.invited': (_post, { userId }) => [{ kind: 'invited_you_to_answer', to: member(userId), mail: 'invited' }],
  'question.group_invited': (post, { groupId }) => [
    { kind: 'invited_your_group', to: memberOf([groupId]), topic: `invitation to ${post.id}`, mail: 'invited' },
  ],
  'question.editors_named': namedEditors,
  'question.moved': (post) => toAuthor('your_question_was_moved', post),
  'question.closed': (post) => toAuthor('your_question_is_closed', post),
  'question.deleted': (post) => toAuthor('your_question_was_deleted', post),

  'answer.posted': (post) => [
    { kind: 'answer_the_question', to: member(post.question.authorId), topic: heardOf(post), mail: 'answered' },
    ...mentioned(post),
    { kind: 'answer_the_question', to: followers(post) },
  ],
  'answer.edited': (post) => [
    ...edited(post),
    ...mentioned(post),
    { kind: 'update_answer', to: member(post.question.authorId) },
    { kind: 'update_answer', to: followers(post) },
  ],
  'answer.accepted': (post) => [...toAuthor('accept_answer', post), { kind: 'accept_answer', to: followers(post) }],
  'answer.deleted': (post) => toAuthor('your_answer_was_deleted', post),

  'comment.posted': (post) => [
    { kind: 'reply_to_you', to: member(post.comment?.replyToUserId), topic: heardOf(post), mail: 'replied' },
    ...mentioned(post),
    {
      kind: post.answer ? 'comment_answer' : 'comment_question',
      to: member(threadPostOf(post).row.authorId),
      topic: heardOf(post),
      mail: 'commented',
    },
  ],
  'comment.edited': (post) => [...edited(post), ...mentioned(post)],
  'comment.deleted': (post) => toAuthor('your_comment_was_deleted', post),

  // The author hears of an approved suggestion as of any edit.
  'suggestion.approved': (_post, event) => [toSuggester(event)],
  'suggestion.rejected': (post, event) => [toSuggester(event), ...toAuthor('edit_of_your_post_was_rejected', post)],

  'post.approved': (post) => toAuthor(`your_${post.type}_was_approved`, post),
  'post.voted': voted,
  'comment.voted': voted,
};
