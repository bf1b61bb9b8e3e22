import { Type } from '@sinclair/typebox';
import { defineCalls } from '../call';
import { LIMITS } from '../limits';
import { Email, PageOf, Paging, Password, Text, TextUpTo, UserId } from '../shapes/primitives';
import { ManagedUser, RoleNumber, UserStatus } from '../shapes/users';

const access = 'admin';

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
    input: Type.Object({ users: Text({ min: 1, max: 1_000_000 }, 'not-blank') }),
  },
  'PUT admin/user/role': {
    summary: 'Change the role of an account, ending its tokens',
    access,
    input: Type.Object({ user_id: UserId, role_id: RoleNumber }),
  },
  'PUT admin/user/status': {
    summary: 'Activate, deactivate, suspend or delete an account',
    access,
    input: Type.Object({ user_id: UserId, status: UserStatus, remove_all_content: Type.Optional(Type.Boolean()) }),
  },
  'GET admin/user/activation': {
    summary: 'Make a new activation link, without mailing it',
    access,
    input: Type.Object({ user_id: UserId }),
    reply: Type.Object({ activation_url: TextUpTo(1000) }),
  },
  'POST admin/user/activation': {
    summary: 'Mail a new activation link',
    access,
    input: Type.Object({ user_id: UserId }),
  },
});
