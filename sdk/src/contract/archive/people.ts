// An archive's members, and what decides who reads what.
import { Type } from '@sinclair/typebox';
import { LIMITS } from '../limits';
import { described, OneOf } from '../shapes/primitives';
import { SPACE_LEVELS } from '../spaces';
import { Amount, Flag, Format, id, maybeId, Moment, recordOf, text } from './fields';

export const member = recordOf('member', 'An account', {
  id: id('Unique among members'),
  name: Type.String({ description: 'The display name' }),
  username: text('What `@name` means in the texts. By default it is made from the name'),
  email: text(),
  email_verified: Type.Optional(Type.Boolean({ description: 'True by default' })),
  email_unproven: Type.Optional(
    Type.Boolean({ description: 'It counts as verified only because the site asked for no proof, and opens no group' }),
  ),
  password: text('A hash: Argon2, bcrypt, `$pbkdf2-sha256$i=COUNT$SALT$HASH` or `$sha1$BEFORE$AFTER$HASH`, in Base64'),
  role: Type.Optional(OneOf(['user', 'moderator', 'admin'])),
  status: Type.Optional(OneOf(['active', 'unapproved', 'suspended', 'deleted'])),
  suspended_until: Moment,
  is_bot: Type.Optional(Type.Boolean({ description: "A program's account, which is in no ranking" })),
  reputation: Type.Optional(described(Amount, "By default, what the archive's votes and accepted answers earn")),
  bio: text(),
  format: Format,
  website: text(),
  location: text(),
  avatar: maybeId('A file'),
  created_at: Moment,
  last_seen_at: Moment,
});

export const group = recordOf('group', 'A group of members. It is never joined with one that the site has', {
  id: id('Unique among groups. `everyone`, `members` and `staff` need no record'),
  name: Type.String(),
  handle: text('What `@name` means in the texts. By default it is made from the name'),
  description: text(),
  joining: Type.Optional(OneOf(['closed', 'request', 'open'], 'Closed by default')),
  domains: Type.Optional(Type.Array(Type.String(), { description: 'Whoever has a proven address at one is in it' })),
  provider: text('The one login provider whose groups count'),
  provider_groups: Type.Optional(
    Type.Array(Type.String({ maxLength: LIMITS.providerGroup.max }), {
      description: 'Whoever is in one of them is in it',
    }),
  ),
});

export const membership = recordOf('membership', 'A member is in a group', {
  group: id('A group'),
  member: id('A member'),
  is_owner: Flag,
});

const Grant = Type.Object(
  { group: id('A group, or `everyone`, `members` or `staff`'), level: OneOf(SPACE_LEVELS) },
  { additionalProperties: false },
);

export const space = recordOf('space', 'A space. It is never joined with one that the site has', {
  id: id("Unique among spaces. `default` is the site's default space, and needs no record"),
  name: Type.String(),
  slug: text(),
  description: text('Plain text'),
  icon: text('An emoji'),
  grants: Type.Array(Grant, { description: 'With none, only admins can read it' }),
});
