import { Type } from '@sinclair/typebox';
import { defineCalls } from '../call';
import { MAX_KEY } from '../ids';
import { LIMITS } from '../limits';
import { SetsFields } from '../shapes/fields';
import { Email, OneOf, PageOf, Paging, Password, Text, TextUpTo, Time, UserId } from '../shapes/primitives';
import { ManagedUser, RoleNumber, UserStatus } from '../shapes/users';

const access = 'admin';

const AccountLines = Type.Object({ users: Text({ min: 1, max: 1_000_000 }, 'not-blank') });
const BatchId = Type.Object({ id: Type.Integer({ minimum: 1, maximum: MAX_KEY }) });

export const adminUserCalls = defineCalls({
  'GET admin/users/page': {
    summary: 'A page of accounts with one status, newest first',
    access,
    input: Type.Object({
      ...Paging,
      status: Type.Optional(UserStatus),
      staff: Type.Optional(Type.Boolean()),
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
    input: Type.Object({ display_name: Text(LIMITS.name, 'not-blank'), email: Email, password: Password }),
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
      Type.Object({ line: Type.Integer(), display_name: Type.String(), username: Type.String(), email: Type.String() }),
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
