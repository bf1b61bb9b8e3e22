import { Type } from '@sinclair/typebox';
import { defineCalls } from '../call';
import { MAX_KEY } from '../ids';
import { LIMITS } from '../limits';
import { SetsFields } from '../shapes/fields';
import { described, Email, OneOf, PageOf, Paging, Password, Text, TextUpTo, Time, UserId } from '../shapes/primitives';
import { AddressOutcome, Candidate, ManagedUser, RoleNumber, UserStatus } from '../shapes/users';

const access = 'admin';

const Pasted = Text({ min: 1, max: 1_000_000 }, 'not-blank');
const Namesake = described(
  UserId,
  'Required where members without an address have the name: who is meant, or "0" for a new account',
);
const AccountLines = Type.Object({
  users: Pasted,
  namesakes: Type.Optional(
    Type.Array(Type.Object({ line: Type.Integer({ minimum: 1, maximum: MAX_KEY }), user_id: Namesake }), {
      maxItems: 5000,
    }),
  ),
});
const Merge = Type.Object({ user_id: UserId, into_user_id: UserId });
const BatchId = Type.Object({ id: Type.Integer({ minimum: 1, maximum: MAX_KEY }) });

export const adminUserCalls = defineCalls({
  'GET admin/users/page': {
    summary: 'A page of accounts with one status, newest first',
    access,
    input: Type.Object({
      ...Paging,
      status: Type.Optional(UserStatus),
      staff: Type.Optional(Type.Boolean()),
      no_address: Type.Optional(Type.Boolean()),
      query: Type.Optional(Type.String({ maxLength: 100, description: 'Part of a name, an address, or user:<id>' })),
    }),
    reply: PageOf(ManagedUser),
  },
  'GET admin/roles': {
    summary: 'The roles that an account can have',
    access,
    reply: Type.Array(Type.Object({ id: RoleNumber, name: Type.String(), description: Type.String() })),
  },
  'POST admin/user': {
    summary: 'Add one verified account',
    access,
    input: Type.Object({
      display_name: Text(LIMITS.name, 'not-blank'),
      email: Email,
      password: Password,
      user_id: Type.Optional(Namesake),
    }),
  },
  'POST admin/users': {
    summary: 'Add verified accounts from lines of "name, email, password": all of them, or none',
    access,
    input: AccountLines,
  },
  'POST admin/users/preview': {
    summary: 'Check such lines, and list the accounts that they would add',
    access,
    input: AccountLines,
    reply: Type.Array(
      Type.Object({
        line: Type.Integer(),
        display_name: Type.String(),
        username: Type.String(),
        email: Type.String(),
        namesakes: Type.Optional(Type.Array(Candidate, { description: 'Members of that name who have no address' })),
      }),
    ),
  },
  'POST admin/users/batch': {
    summary: 'Add them in the background, answering once every line is checked',
    access,
    input: AccountLines,
    reply: BatchId,
  },
  'GET admin/users/batch': {
    summary: 'How far that has come',
    access,
    input: BatchId,
    reply: Type.Object({
      status: OneOf(['running', 'done', 'failed']),
      total: Type.Integer(),
      prepared: Type.Integer(),
      error: Type.String(),
    }),
  },
  'POST admin/users/addresses/preview': {
    summary: 'Read a list of names and addresses, and say whom each line means',
    access,
    input: Type.Object({ pasted: Pasted }),
    reply: Type.Array(
      Type.Object({
        line: Type.Integer(),
        name: Type.String(),
        email: Type.String(),
        outcome: AddressOutcome,
        members: Type.Array(Candidate),
        owner: Type.Optional(Candidate),
      }),
    ),
  },
  'POST admin/users/addresses': {
    summary: 'Give verified addresses to members who have none: to all of them, or none',
    access,
    scope: 'none',
    input: Type.Object({
      addresses: Type.Array(Type.Object({ user_id: UserId, email: Email }), {
        minItems: 1,
        maxItems: LIMITS.addressLines.max,
      }),
      send_links: Type.Optional(Type.Boolean({ description: 'Mails each a link to choose a password' })),
    }),
    reply: Type.Object({ given: Type.Integer(), mailed: Type.Integer() }),
  },
  'POST admin/user/merge/preview': {
    summary: 'Say what merging one account into another would do',
    access,
    input: Merge,
    reply: Type.Object({
      merged: ManagedUser,
      kept: ManagedUser,
      questions: Type.Integer(),
      answers: Type.Integer(),
      comments: Type.Integer(),
      votes: Type.Integer(),
      dropped_votes: Type.Integer({ description: 'Second votes on one post, and votes for each other' }),
      e_mail: Type.String({ description: 'Of the kept account, afterwards' }),
      role_id: described(RoleNumber, 'Likewise'),
      is_unproven: Type.Boolean({ description: 'Nobody has proved that address, so its holder may be a stranger' }),
    }),
  },
  'POST admin/user/merge': {
    summary: 'Give all that one account has to another, and close it for good. Needs a recent login',
    access,
    scope: 'none',
    input: Merge,
  },
  'GET admin/user': {
    summary: 'One account',
    access,
    input: Type.Object({ user_id: UserId }),
    reply: Type.Object({
      ...ManagedUser.properties,
      question_count: Type.Integer(),
      answer_count: Type.Integer(),
      last_login_date: Time,
    }),
  },
  'PUT admin/user/password': {
    summary: 'Set the password of an account, ending its tokens',
    access,
    scope: 'none',
    input: Type.Object({ user_id: UserId, password: Password }),
  },
  'PUT admin/user/profile': {
    summary: 'Change the names and the address of an account, which verifies it',
    access,
    scope: 'none',
    input: Type.Object({
      user_id: UserId,
      display_name: Text(LIMITS.name, 'not-blank'),
      username: Type.Optional(TextUpTo(LIMITS.name.max)),
      email: Email,
      ...SetsFields,
    }),
  },
  'PUT admin/user/role': {
    summary: 'Change the role of an account, ending its tokens',
    access,
    input: Type.Object({ user_id: UserId, role_id: RoleNumber }),
  },
  'PUT admin/user/status': {
    summary: 'Activate, deactivate, suspend or delete an account',
    access,
    input: Type.Object({
      user_id: UserId,
      status: UserStatus,
      remove_all_content: Type.Optional(Type.Boolean()),
      suspend_until: Type.Optional(
        Type.Integer({ minimum: 0, maximum: 32_503_680_000, description: 'When a suspension ends by itself' }),
      ),
      suspend_until_day: Type.Optional(
        Type.String({
          maxLength: 20,
          description: "Or the day, as 2030-01-15, at whose start in the site's time zone it does",
        }),
      ),
    }),
  },
  'GET admin/user/activation': {
    summary: 'Make a new activation link, without mailing it',
    access,
    scope: 'none',
    input: Type.Object({ user_id: UserId }),
    reply: Type.Object({ activation_url: TextUpTo(1000) }),
  },
  'POST admin/user/activation': {
    summary: 'Mail a new activation link',
    access,
    input: Type.Object({ user_id: UserId }),
  },
});
