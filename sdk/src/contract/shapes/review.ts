import { Type, type Static } from '@sinclair/typebox';
import { Motive } from './actions';
import { MaybeArticle, ObjectId, OneOf, Time } from './primitives';
import { UserProfile } from './profiles';
import { InSpace } from './spaces';
import { TagBrief } from './tags';
import { UserBrief } from './users';

export const QueueName = OneOf(['queued_post', 'flagged_post', 'suggested_post_edit', 'flagged_user', 'queued_user']);
export type QueueName = Static<typeof QueueName>;

/** What a link to a question, an answer or a comment needs. An id that does not apply is empty. */
export const PostAddress = Type.Object({
  object_id: Type.String(),
  object_type: OneOf(['question', 'answer', 'comment']),
  question_id: Type.String(),
  answer_id: Type.String(),
  comment_id: Type.String(),
  title: Type.String(),
  url_title: Type.String(),
});
export type PostAddress = Static<typeof PostAddress>;

export const PostUnderReview = Type.Object({
  ...PostAddress.properties,
  original_text: Type.String(),
  parsed_text: Type.String(),
  version: Type.Integer({ description: 'What to send as `base_version`. 0 for a comment, which has no versions' }),
  tags: Type.Array(TagBrief),
  ...InSpace,
  ...MaybeArticle,
  object_status: OneOf([1, 2, 10, 11]),
  object_show_status: OneOf([0, 1, 2], '1 a listed question, 2 an unlisted one, 0 any other post'),
  author_user_info: UserBrief,
  author_is_staff: Type.Boolean(),
  created_at: Time,
  submit_at: Time,
  answer_count: Type.Integer(),
  answer_accepted: Type.Boolean(),
});
export type PostUnderReview = Static<typeof PostUnderReview>;

export const UserUnderReview = Type.Object({
  user_info: UserProfile,
  is_staff: Type.Boolean(),
  submit_at: Time,
});
export type UserUnderReview = Static<typeof UserUnderReview>;

export const FlagDetails = Type.Object({
  flag_id: ObjectId,
  submitter_user: UserBrief,
  reason: Motive,
  reason_content: Type.String(),
  other_flags: Type.Object(
    {
      count: Type.Integer(),
      list: Type.Array(
        Type.Object({ submitter_user: UserBrief, reason_content: Type.String(), submit_at: Type.Integer() }),
      ),
    },
    { description: 'Those of the same reason, which a decision settles too. The list has the newest ten' },
  ),
});
export type FlagDetails = Static<typeof FlagDetails>;
