import { Type, type Static } from '@sinclair/typebox';
import { Flag, ObjectId, ObjectIdOrZero, OneOf, Time } from './primitives';
import { TagBrief } from './tags';
import { UserBrief } from './users';

const PostStatus = OneOf([1, 2, 10, 11], '1 normal, 2 closed, 10 deleted, 11 pending');

export const VoteStatus = OneOf(['', 'vote_up', 'vote_down']);
export type VoteStatus = Static<typeof VoteStatus>;

export const MemberAction = Type.Object({
  action: OneOf([
    'report',
    'edit',
    'close',
    'reopen',
    'pin',
    'unpin',
    'hide',
    'show',
    'delete',
    'undelete',
    'invite_other_to_answer',
  ]),
  name: Type.String(),
  type: OneOf(['reason', 'edit', 'confirm']),
});
export type MemberAction = Static<typeof MemberAction>;

export const QuestionSummary = Type.Object({
  id: ObjectId,
  title: Type.String(),
  url_title: Type.String(),
  description: Type.String({ description: 'Plain text, cut at 240 characters' }),
  tags: Type.Array(TagBrief),
  status: PostStatus,
  pin: Flag,
  show: OneOf([1, 2], '2 is unlisted'),
  view_count: Type.Integer(),
  vote_count: Type.Integer(),
  answer_count: Type.Integer(),
  follow_count: Type.Integer(),
  accepted_answer_id: ObjectIdOrZero,
  last_answer_id: ObjectIdOrZero,
});
export type QuestionSummary = Static<typeof QuestionSummary>;

export const QuestionListItem = Type.Object({
  ...QuestionSummary.properties,
  created_at: Time,
  operated_at: Time,
  operator: UserBrief,
  operation_type: OneOf(['asked', 'answered', 'modified']),
});
export type QuestionListItem = Static<typeof QuestionListItem>;

const post = {
  content: Type.String({ description: 'Markdown' }),
  html: Type.String({ description: 'Sanitised' }),
  create_time: Time,
  update_time: Time,
  user_info: UserBrief,
  vote_status: VoteStatus,
  member_actions: Type.Array(MemberAction),
};

export const QuestionDetail = Type.Object({
  ...QuestionSummary.properties,
  ...post,
  edit_time: Time,
  last_answered_user_info: Type.Optional(UserBrief),
  answered: Type.Boolean({ description: 'The caller has answered' }),
  first_answer_id: Type.String({ description: 'The answer of the caller, or ""' }),
  can_accept: Type.Boolean({ description: 'The caller may accept an answer' }),
  collected: Type.Boolean(),
  collection_count: Type.Integer(),
  is_followed: Type.Boolean(),
  extends_actions: Type.Array(MemberAction),
});
export type QuestionDetail = Static<typeof QuestionDetail>;

export const Answer = Type.Object({
  ...post,
  id: ObjectId,
  question_id: ObjectId,
  status: PostStatus,
  accepted: Flag,
  vote_count: Type.Integer(),
});
export type Answer = Static<typeof Answer>;

export const SearchHit = Type.Object({
  object_type: OneOf(['question', 'answer']),
  object: Type.Object({
    id: ObjectId,
    question_id: ObjectId,
    title: Type.String(),
    url_title: Type.String(),
    excerpt: Type.String({ description: 'Plain text around the first match' }),
    created_at: Time,
    vote_count: Type.Integer(),
    answer_count: Type.Integer(),
    accepted: Type.Boolean(),
    status: OneOf(['available', 'closed', 'deleted', 'pending']),
    user_info: UserBrief,
    tags: Type.Array(TagBrief),
  }),
});
export type SearchHit = Static<typeof SearchHit>;
