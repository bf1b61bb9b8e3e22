import { Type, type Static } from '@sinclair/typebox';
import { MemberAction, WithCommands } from './actions';
import { ObjectId, OneOf, Time, UserId } from './primitives';
import { Warned } from './spaces';
import { UserStatus } from './users';

export const Comment = Type.Object({
  comment_id: ObjectId,
  object_id: ObjectId,
  original_text: Type.String(),
  parsed_text: Type.String(),
  licence: Type.Optional(Type.String({ description: 'Of an imported comment' })),
  created_at: Time,
  vote_count: Type.Integer(),
  is_pending: Type.Optional(Type.Boolean({ description: 'It waits for review, and is in no list until then' })),
  is_vote: Type.Boolean({ description: 'The caller has voted it up' }),
  user_id: UserId,
  username: Type.String(),
  user_display_name: Type.String(),
  user_avatar: Type.String(),
  user_status: UserStatus,
  user_is_bot: Type.Optional(Type.Boolean()),
  reply_comment_id: Type.String({ description: 'This and the other reply_ keys are "" unless it is a reply' }),
  reply_user_id: Type.String(),
  reply_username: Type.String(),
  reply_user_display_name: Type.String(),
  reply_user_status: Type.Union([UserStatus, Type.Literal('')]),
  member_actions: Type.Array(MemberAction),
  ...WithCommands,
  ...Warned,
});
export type Comment = Static<typeof Comment>;

export const Emoji = OneOf(['heart', 'smile', 'frown']);
export type Emoji = Static<typeof Emoji>;

export const Reaction = Type.Object({
  emoji: Emoji,
  count: Type.Integer(),
  tooltip: Type.String({ description: 'Up to five names, and how many more' }),
  is_active: Type.Boolean({ description: 'The caller is one of them' }),
});
export type Reaction = Static<typeof Reaction>;
