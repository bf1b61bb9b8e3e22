import { Type, type Static } from '@sinclair/typebox';
import { LIMITS } from '../limits';
import { MemberAction, WithCommands } from './actions';
import { WithFields } from './fields';
import { ObjectId, OneOf, TextUpTo, Time } from './primitives';

export const TagBrief = Type.Object({
  tag_id: ObjectId,
  slug_name: Type.String(),
  display_name: Type.String(),
  main_tag_slug_name: Type.String({ description: '"" unless it is a synonym' }),
  recommend: Type.Boolean(),
  reserved: Type.Boolean(),
});
export type TagBrief = Static<typeof TagBrief>;

export const TagListItem = Type.Object({
  ...TagBrief.properties,
  excerpt: Type.String({ description: 'The first line of parsed_text' }),
  description: Type.String({ description: 'A plain-text summary' }),
  original_text: Type.String(),
  parsed_text: Type.String(),
  question_count: Type.Integer(),
  follow_count: Type.Integer(),
  is_follower: Type.Boolean(),
  created_at: Time,
  updated_at: Time,
});
export type TagListItem = Static<typeof TagListItem>;

export const TagDetail = Type.Object({
  ...TagListItem.properties,
  status: OneOf(['available', 'deleted']),
  version: Type.Integer(),
  member_actions: Type.Array(MemberAction),
  ...WithCommands,
  ...WithFields,
});
export type TagDetail = Static<typeof TagDetail>;

/** A tag on a question. An unknown slug creates the tag. */
export const TagInput = Type.Object({
  slug_name: Type.Optional(TextUpTo(LIMITS.tagName.max)),
  display_name: Type.Optional(TextUpTo(LIMITS.tagName.max)),
  original_text: Type.Optional(TextUpTo(LIMITS.questionBody.max)),
});
export type TagInput = Static<typeof TagInput>;
