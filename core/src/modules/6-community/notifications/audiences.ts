// Who is told of each event.
import type { EventName, SiteEvent } from '@askloom/sdk/contract';
import { isIn, type Sql, sql } from '../../../kernel/database';
import type { Place } from '../../3-content/comments';
import type { InboxKind } from './model';
import type { PostMail } from './post-mail';

export interface Telling {
  kind: InboxKind;
  /** A condition on `users`. */
  to: Sql;
  topic?: string;
  mail?: PostMail['kind'];
}

type EventNamed<Name extends EventName> = Extract<SiteEvent, { name: Name }>;
type Rule<Name extends EventName> = (post: Place & { mentions: string[] }, event: EventNamed<Name>) => Telling[];

const member = (id: number | null | undefined): Sql => sql`users.id = ${id ?? 0}`;

const followers = ({ question }: Place): Sql =>
  sql`users.id IN (SELECT user_id FROM follows WHERE object_type = 'question' AND object_id = ${question.id})`;

/** Someone who has been told of a post is not told again when an edit of it names them. */
const heardOf = ({ id }: Place): string => `post ${id}`;

const mentioned = (post: Place & { mentions: string[] }): Telling => ({
  kind: 'mention_you',
  to: sql`username ${isIn(post.mentions)}`,
  topic: heardOf(post),
});

const toAuthor = (kind: InboxKind, { authorId }: Place, topic?: string): Telling[] => [
  { kind, to: member(authorId), topic },
];

function voted(post: Place, { vote, actorId }: { vote: number; actorId: number }): Telling[] {
  if (vote === 0) return [];
  const kind =
    vote === 1 || post.type === 'comment' ? (`up_voted_${post.type}` as const) : (`down_voted_${post.type}` as const);
  return toAuthor(kind, post, `${kind} ${post.id} by ${actorId}`);
}

/** Of an event's tellings, each person gets the first that includes them. Its actor gets none. */
export const AUDIENCES: { [Name in EventName]?: Rule<Name> } = {
  'question.asked': (post) => [mentioned(post)],
  'question.edited': (post) => [mentioned(post), { kind: 'update_question', to: followers(post) }],
  'question.invited': (_post, { userId }) => [{ kind: 'invited_you_to_answer', to: member(userId), mail: 'invited' }],
  'question.closed': (post) => toAuthor('your_question_is_closed', post),
  'question.deleted': (post) => toAuthor('your_question_was_deleted', post),

  'answer.posted': (post) => [
    { kind: 'answer_the_question', to: member(post.question.authorId), topic: heardOf(post), mail: 'answered' },
    mentioned(post),
    { kind: 'answer_the_question', to: followers(post) },
  ],
  'answer.edited': (post) => [
    mentioned(post),
    { kind: 'update_answer', to: member(post.question.authorId) },
    { kind: 'update_answer', to: followers(post) },
  ],
  'answer.accepted': (post) => [...toAuthor('accept_answer', post), { kind: 'accept_answer', to: followers(post) }],
  'answer.deleted': (post) => toAuthor('your_answer_was_deleted', post),

  'comment.posted': (post) => [
    { kind: 'reply_to_you', to: member(post.comment?.replyToUserId), mail: 'replied' },
    mentioned(post),
    {
      kind: post.answer ? 'comment_answer' : 'comment_question',
      to: member((post.answer ?? post.question).authorId),
      mail: 'commented',
    },
  ],
  'comment.deleted': (post) => toAuthor('your_comment_was_deleted', post),

  'post.approved': (post) => toAuthor(post.answer ? 'your_answer_was_approved' : 'your_question_was_approved', post),
  'post.voted': voted,
  'comment.voted': voted,
};
