import { Type, type Static } from '@sinclair/typebox';
import { WithCommands } from './actions';
import { WithFields } from './fields';
import { PostStatusWord } from './posts';
import { Flag, MaybeArticle, ObjectId, ObjectIdOrZero, Time } from './primitives';
import { InSpace } from './spaces';
import { TagBrief } from './tags';
import { UserBrief, UserCounts } from './users';

export const UserProfile = Type.Object({
  ...UserBrief.properties,
  status_msg: Type.Optional(Type.String({ description: 'Only for accounts that are not normal' })),
  bio: Type.String(),
  bio_html: Type.String(),
  created_at: Time,
  last_login_date: Time,
  ...UserCounts.properties,
  ...WithCommands,
  ...WithFields,
});
export type UserProfile = Static<typeof UserProfile>;

export const RankedUser = Type.Object({
  username: Type.String(),
  display_name: Type.String(),
  avatar: Type.String(),
  rank: Type.Integer({ description: 'Reputation; among those who gained the most, what they gained' }),
  vote_count: Type.Integer(),
});
export type RankedUser = Static<typeof RankedUser>;

/** A question that the caller may not see has a placeholder for its title. */
const pointer = {
  title: Type.String(),
  url_title: Type.String(),
  is_hidden: Type.Boolean({ description: 'The caller cannot follow this entry' }),
  ...InSpace,
};

export const QuestionPointer = Type.Object({ ...pointer, tags: Type.Array(TagBrief) });
export type QuestionPointer = Static<typeof QuestionPointer>;

/** An entry of a profile's list that is about a question, an answer or a tag. */
export const Entry = Type.Object({
  ...pointer,
  object_id: Type.String(),
  object_type: Type.String(),
  question_id: Type.String(),
  answer_id: Type.String(),
  content: Type.String({ description: 'The start of its text, as HTML' }),
  created_at: Time,
});
export type Entry = Static<typeof Entry>;

export const questionFigures = {
  vote_count: Type.Integer(),
  view_count: Type.Integer(),
  answer_count: Type.Integer(),
  collection_count: Type.Integer(),
  accepted_answer_id: ObjectIdOrZero,
  ...MaybeArticle,
};

export const PersonalQuestion = Type.Object({
  ...QuestionPointer.properties,
  ...questionFigures,
  question_id: ObjectId,
  created_at: Time,
  status: PostStatusWord,
  unlisted: Type.Boolean(),
});
export type PersonalQuestion = Static<typeof PersonalQuestion>;

export const PersonalAnswer = Type.Object({
  answer_id: ObjectId,
  question_id: ObjectId,
  accepted: Flag,
  vote_count: Type.Integer(),
  create_time: Time,
  update_time: Time,
  status: PostStatusWord,
  question_info: QuestionPointer,
});
export type PersonalAnswer = Static<typeof PersonalAnswer>;
