import { Type, type Static } from '@sinclair/typebox';
import { MemberAction, WithCommands } from './actions';
import { ArticleDetail } from './articles';
import { Comment, Reaction } from './comments';
import { WithFields, WithWarnings } from './fields';
import { Flag, MaybeArticle, ObjectId, ObjectIdOrZero, OneOf, PageOf, Time } from './primitives';
import { InSpace, Level, Warned } from './spaces';
import { TagBrief } from './tags';
import { UserBrief } from './users';

export const PostStatusWord = OneOf(['available', 'closed', 'deleted', 'pending']);
export type PostStatusWord = Static<typeof PostStatusWord>;

export const PostStatus = OneOf([1, 2, 10, 11], '1 normal, 2 closed, 10 deleted, 11 pending');

export const VoteStatus = OneOf(['', 'vote_up', 'vote_down']);
export type VoteStatus = Static<typeof VoteStatus>;

export const QuestionSummary = Type.Object({
  id: ObjectId,
  title: Type.String(),
  url_title: Type.String(),
  description: Type.String({ description: 'Plain text, cut at 240 characters' }),
  tags: Type.Array(TagBrief),
  ...InSpace,
  ...MaybeArticle,
  ...WithFields,
  status: PostStatus,
  pin: Flag,
  show: OneOf([1, 2], '2 is unlisted'),
  view_count: Type.Integer(),
  unique_view_count: Type.Integer({ description: 'The same, since a viewer counts once in 15 minutes' }),
  vote_count: Type.Integer(),
  answer_count: Type.Integer(),
  follow_count: Type.Integer(),
  collection_count: Type.Integer(),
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
  update_user_info: Type.Optional(UserBrief),
  version: Type.Integer({ description: 'Goes up with each edit' }),
  licence: Type.Optional(Type.String({ description: 'Of an imported post' })),
  source_url: Type.Optional(Type.String({ description: 'The original of an imported post' })),
  vote_status: VoteStatus,
  top_comments: PageOf(Comment),
  reaction_summary: Type.Array(Reaction),
  member_actions: Type.Array(MemberAction),
  ...WithCommands,
  ...WithFields,
  ...WithWarnings,
};

/** Says that a question is closed, deleted or pending, or that it is an article. */
export const QuestionNotice = Type.Object({
  level: OneOf(['info', 'danger', 'secondary']),
  type: Type.String({ description: 'The name of the reason' }),
  description: Type.String(),
  msg: Type.String({ description: "The closer's text, or the address of the duplicate" }),
  duplicate_of: Type.Optional(
    Type.Object(
      { id: Type.String(), title: Type.String(), url_title: Type.String() },
      { description: 'The earlier question, if the viewer may open it' },
    ),
  ),
  time: Time,
});
export type QuestionNotice = Static<typeof QuestionNotice>;

export const QuestionDetail = Type.Object({
  ...QuestionSummary.properties,
  ...post,
  edit_time: Time,
  last_answered_user_info: Type.Optional(UserBrief),
  answered: Type.Boolean({ description: 'The caller has answered' }),
  first_answer_id: Type.String({ description: 'The answer of the caller, or ""' }),
  can_accept: Type.Boolean({ description: 'The caller may accept an answer' }),
  can_move: Type.Boolean({ description: 'The caller may move it, and there is a space to move it to' }),
  can_convert: Type.Optional(
    Type.Boolean({ description: 'The caller may turn it into an article, or back. Absent if not' }),
  ),
  article: Type.Optional(ArticleDetail),
  space_level: Level,
  collected: Type.Boolean(),
  operation: Type.Optional(QuestionNotice),
  is_followed: Type.Boolean(),
  extends_actions: Type.Array(MemberAction),
  ...Warned,
});
export type QuestionDetail = Static<typeof QuestionDetail>;

export const Answer = Type.Object({
  ...post,
  author_roles: Type.Optional(
    Type.Array(Type.String(), { description: 'The labels of the roles that its author has here, such as Expert' }),
  ),
  id: ObjectId,
  question_id: ObjectId,
  status: PostStatus,
  accepted: Flag,
  vote_count: Type.Integer(),
  collected: Type.Boolean({ description: 'Always false, since only questions can be bookmarked' }),
});
export type Answer = Static<typeof Answer>;

export const AnswerWithQuestion = Type.Object({ info: Answer, question: QuestionDetail, ...Warned });

/** A question in a sidebar. */
export const QuestionBrief = Type.Object({
  id: ObjectId,
  title: Type.String(),
  url_title: Type.String(),
  answer_count: Type.Integer(),
  ...InSpace,
  ...MaybeArticle,
});
export type QuestionBrief = Static<typeof QuestionBrief>;

/** A question in a list of suggestions. */
export const QuestionMatch = Type.Object({
  id: ObjectId,
  title: Type.String(),
  url_title: Type.String(),
  status: PostStatusWord,
  accepted_answer: Type.Boolean(),
  answer_count: Type.Integer(),
  view_count: Type.Integer(),
  collection_count: Type.Integer(),
  follow_count: Type.Integer(),
  ...InSpace,
  ...MaybeArticle,
});
export type QuestionMatch = Static<typeof QuestionMatch>;

const TextRanges = Type.Array(Type.Array(Type.Integer({ minimum: 0 }), { minItems: 2, maxItems: 2 }), {
  description: 'Where the words of the search are, in order: [start, end] in UTF-16 units, with the end left out',
});

export const SearchHit = Type.Object({
  object_type: OneOf(['question', 'answer']),
  object: Type.Object({
    id: ObjectId,
    question_id: ObjectId,
    title: Type.String(),
    url_title: Type.String(),
    excerpt: Type.String({ description: 'The plain text that has the most words of the search, or else its start' }),
    title_marks: TextRanges,
    excerpt_marks: TextRanges,
    created_at: Time,
    vote_count: Type.Integer(),
    answer_count: Type.Integer(),
    accepted: Type.Boolean(),
    status: PostStatusWord,
    user_info: UserBrief,
    tags: Type.Array(TagBrief),
    ...InSpace,
    ...MaybeArticle,
    ...WithWarnings,
  }),
});
export type SearchHit = Static<typeof SearchHit>;
