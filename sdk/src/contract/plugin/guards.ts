import { Type, type Static } from '@sinclair/typebox';
import { LIMITS } from '../limits';
import { OneOf, Text, TextUpTo } from '../shapes/primitives';
import { FieldValues } from './fields';
import type { Actor } from './subjects';

/** The actions that a plugin can be asked about before they happen. */
export const GUARD_ACTIONS = [
  'post.save',
  'post.vote',
  'tag.save',
  'profile.save',
  'member.sign_up',
  'file.upload',
] as const;
export type GuardAction = (typeof GUARD_ACTIONS)[number];

/** How long a plugin's guards are waited for, and what happens to the action when one fails. */
export const GuardPolicy = Type.Object({
  deadline_ms: Type.Integer({ minimum: 100, maximum: 8000 }),
  on_failure: OneOf(['allow', 'refuse']),
});
export type GuardPolicy = Static<typeof GuardPolicy>;

/** What a member has typed for a post. An answer has no title or tags, and a comment only a body. */
export interface PostValues {
  title: string;
  /** Markdown. */
  body: string;
  tags: string[];
  /** Of an edit. */
  summary: string;
  /** Those that the request sets. */
  fields: FieldValues;
}

/** What a member has typed for a tag. */
export interface TagValues extends Pick<PostValues, 'body' | 'summary' | 'fields'> {
  slug: string;
  name: string;
}

/** A profile as it is about to be. */
export interface ProfileValues {
  displayName: string;
  username: string;
  bio: string;
  website: string;
  location: string;
  /** Empty unless they have a picture of their own. A guard cannot change it. */
  avatarUrl: string;
  /** Those that the request sets. */
  fields: FieldValues;
}

interface OnPost {
  user: Actor;
  type: 'question' | 'answer' | 'comment';
  /** It is an article, or a comment on one. */
  isArticle: boolean;
  space: { id: number; slug: string };
}

interface Saving<Values> {
  user: Actor;
  /** This and `before` are null for something new. */
  id: number | null;
  values: Values;
  before: Omit<Values, 'summary' | 'fields'> | null;
}

/** What a guard is told about each action. */
export interface GuardRequests {
  'post.save': OnPost & Saving<PostValues> & { questionId: number | null; canHold: boolean };
  'post.vote': OnPost & { id: number; questionId: number; authorId: number; values: { vote: 1 | 0 | -1 } };
  'tag.save': Saving<TagValues> & { canHold: boolean };
  /** `id` is the member's whose profile it is. `user` is someone else when an admin edits it. */
  'profile.save': Saving<ProfileValues>;
  /** `provider` is null for a password account. */
  'member.sign_up': { provider: string | null; ip: string; canHold: boolean; values: { name: string; email: string } };
  'file.upload': {
    user: Actor;
    kind: 'avatar' | 'post' | 'post_attachment' | 'branding';
    values: { name: string; bytes: number; base64: string };
  };
}

const closed = { additionalProperties: false };

const edited = { summary: TextUpTo(LIMITS.editSummary.max), fields: FieldValues };

/** The values that a guard may change, within the limits that a member has. */
export const GUARD_CHANGES = {
  'post.save': Type.Partial(
    Type.Object(
      {
        title: TextUpTo(LIMITS.title.max),
        body: Text(LIMITS.questionBody, 'not-blank'),
        tags: Type.Array(Text(LIMITS.tagName), { maxItems: LIMITS.tagsPerQuestion.max }),
        ...edited,
      },
      closed,
    ),
  ),
  'post.vote': Type.Partial(Type.Object({}, closed)),
  'tag.save': Type.Partial(
    Type.Object(
      { name: Text(LIMITS.tagName, 'not-blank'), body: TextUpTo(LIMITS.questionBody.max), ...edited },
      closed,
    ),
  ),
  'profile.save': Type.Partial(
    Type.Object(
      {
        displayName: Text(LIMITS.name, 'not-blank'),
        username: Text(LIMITS.name),
        bio: TextUpTo(LIMITS.bio.max),
        website: TextUpTo(LIMITS.website.max),
        location: TextUpTo(LIMITS.location.max),
        fields: FieldValues,
      },
      closed,
    ),
  ),
  'member.sign_up': Type.Partial(Type.Object({ name: Text(LIMITS.name, 'not-blank') }, closed)),
  'file.upload': Type.Partial(Type.Object({}, closed)),
} satisfies Record<GuardAction, unknown>;

/** What a guard of this action may give to `change`. */
export type GuardChanges<Action extends GuardAction> = Action extends 'post.vote' | 'file.upload'
  ? never
  : Static<(typeof GUARD_CHANGES)[Action]>;

/** What the host sends to a server half's guards. */
export type GuardCall = { [Action in GuardAction]: { action: Action; request: GuardRequests[Action] } }[GuardAction];
