import { Type, type Static } from '@sinclair/typebox';
import { OneOf, Time, UserId } from './primitives';

const DeletesAt = Type.Optional(
  Type.Integer({ description: 'When the deletion that the member has asked for happens, in seconds since 1970' }),
);

export const UserStatus = OneOf(['normal', 'inactive', 'suspended', 'deleted']);
export type UserStatus = Static<typeof UserStatus>;

export const RoleNumber = OneOf([1, 2, 3], '1 user, 2 admin, 3 moderator');

const person = {
  id: UserId,
  username: Type.String(),
  display_name: Type.String(),
  rank: Type.Integer({ description: 'Reputation' }),
  status: UserStatus,
};

const AvatarUrl = Type.String({ description: 'An address, or "" for a picture that the client draws' });

export const UserBrief = Type.Object({
  ...person,
  avatar: AvatarUrl,
  is_bot: Type.Optional(Type.Boolean({ description: "It is a plugin's account" })),
  website: Type.String(),
  location: Type.String(),
  language: Type.String({ description: 'Always "Default", since a member is the only one who sees their choice' }),
});
export type UserBrief = Static<typeof UserBrief>;

export const UserCounts = Type.Object({
  question_count: Type.Integer(),
  answer_count: Type.Integer(),
  follow_count: Type.Integer({ description: 'Of followers. Members cannot be followed, so it is 0' }),
});
export type UserCounts = Static<typeof UserCounts>;

const account = {
  ...person,
  ...UserCounts.properties,
  e_mail: Type.String(),
  access_token: Type.String(),
  visit_token: Type.String({ description: 'The value of the visit cookie' }),
  role_id: RoleNumber,
  is_admin: Type.Boolean(),
  mail_status: OneOf([1, 2], '1 verified, 2 not yet'),
  awaiting_approval: Type.Boolean({ description: 'Staff have yet to let this new member in' }),
  suspended_until: Time,
  deletes_at: DeletesAt,
  language: Type.String({ description: 'A language code, or "Default" to follow the site' }),
  color_scheme: OneOf(['default', 'system', 'light', 'dark']),
  have_password: Type.Boolean(),
  bio: Type.String(),
  bio_html: Type.String(),
  website: Type.String(),
  location: Type.String(),
  created_at: Time,
  last_login_date: Time,
};

/** The reply of every call that logs someone in. */
export const SignedInUser = Type.Object({ ...account, avatar: AvatarUrl });
export type SignedInUser = Static<typeof SignedInUser>;

export const CurrentUser = Type.Object({
  ...account,
  avatar: Type.Object({
    type: OneOf(['default', 'gravatar', 'custom']),
    gravatar: Type.String(),
    custom: Type.String(),
  }),
  avatar_url: AvatarUrl,
});
export type CurrentUser = Static<typeof CurrentUser>;

export const ManagedUser = Type.Object({
  user_id: UserId,
  username: Type.String(),
  display_name: Type.String(),
  avatar: AvatarUrl,
  e_mail: Type.String(),
  rank: Type.Integer(),
  status: UserStatus,
  role_id: RoleNumber,
  role_name: Type.String(),
  has_second_factor: Type.Boolean(),
  created_at: Time,
  suspended_at: Time,
  suspended_until: Time,
  deleted_at: Time,
  deletes_at: DeletesAt,
  is_erased: Type.Optional(Type.Boolean()),
  merged_into: Type.Optional(UserId),
  is_bot: UserBrief.properties.is_bot,
});
export type ManagedUser = Static<typeof ManagedUser>;

/** A member whom a name in an admin's list may mean, with what tells namesakes apart. */
export const Candidate = Type.Object({
  user_id: UserId,
  username: Type.String(),
  display_name: Type.String(),
  rank: Type.Integer(),
  is_staff: Type.Boolean(),
  created_at: Time,
});
export type Candidate = Static<typeof Candidate>;

/** What would become of one line in a list of names and addresses. */
export const AddressOutcome = OneOf(
  [
    'ready',
    'ambiguous',
    'conflict',
    'taken',
    'done',
    'repeated',
    'has_address',
    'unknown',
    'no_address',
    'several_addresses',
  ],
  'With `ready`, `members` is the one who is meant. With `ambiguous`, `conflict` and `taken`, it is those who may be',
);
export type AddressOutcome = Static<typeof AddressOutcome>;
