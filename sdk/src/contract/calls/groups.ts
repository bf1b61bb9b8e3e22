import { Type } from '@sinclair/typebox';
import { defineCalls } from '../call';
import { LIMITS } from '../limits';
import { Group, GroupJoining, GroupMember, ManagedGroup } from '../shapes/groups';
import { PageOf, Paging, Serial, Text, TextUpTo, UserId } from '../shapes/primitives';

const UserIds = Type.Optional(Type.Array(UserId, { maxItems: LIMITS.groupChange.max }));

const memberChanges = {
  group_id: Serial,
  add: UserIds,
  remove: UserIds,
  approve: Type.Optional(
    Type.Array(UserId, {
      maxItems: LIMITS.groupChange.max,
      description: 'Their requests. Unlike `add`, it leaves out whoever is no longer asking',
    }),
  ),
  decline: Type.Optional(
    Type.Array(UserId, {
      maxItems: LIMITS.groupChange.max,
      description: 'Their requests. Unlike `remove`, it ends no membership',
    }),
  ),
  pasted: Type.Optional(
    Type.String({ maxLength: 500_000, description: 'More to add: usernames and addresses, in any kind of list' }),
  ),
};

const MembersChanged = Type.Object({
  added: Type.Integer(),
  unknown: Type.Array(Type.String(), {
    description: 'The parts of `pasted` that were not understood to name a member',
  }),
});

export const groupCalls = defineCalls({
  'GET group/page': {
    summary: 'A page of the groups by name, without the built-in ones',
    access: 'activated',
    input: Type.Object({ ...Paging, query: Type.Optional(TextUpTo(100)), mine: Type.Optional(Type.Boolean()) }),
    reply: PageOf(Group),
  },
  'GET group': {
    summary: 'One group',
    access: 'activated',
    input: Type.Object({ handle: TextUpTo(100) }),
    reply: Group,
  },
  'GET group/members': {
    summary: "A page of a group's members, owners first. Those of a closed group are for its members and admins",
    access: 'activated',
    input: Type.Object({
      ...Paging,
      group_id: Serial,
      query: Type.Optional(TextUpTo(100)),
      requests: Type.Optional(Type.Boolean({ description: 'Those who have asked to join instead, for its owners' })),
    }),
    reply: PageOf(GroupMember),
  },
  'PUT group/membership': {
    summary: 'Join a group or ask to; or leave it, or withdraw the request',
    access: 'activated',
    input: Type.Object({ group_id: Serial, join: Type.Boolean() }),
    reply: Group,
  },
  'PUT group/members': {
    summary: "Add and remove a group's members, as its owner. That also grants or declines their requests",
    access: 'activated',
    input: Type.Object(memberChanges),
    reply: MembersChanged,
  },
});

const groupDetails = {
  handle: Type.Optional(Type.String({ maxLength: 100, description: 'For a new group, made from its name by default' })),
  description: Type.Optional(TextUpTo(LIMITS.summary.max)),
  joining: Type.Optional(GroupJoining),
  domains: Type.Optional(
    Type.Array(TextUpTo(1000), {
      maxItems: LIMITS.groupRules.max,
      description: 'Whoever has proved an address at one is a member',
    }),
  ),
  provider: Type.Optional(TextUpTo(200)),
  provider_groups: Type.Optional(
    Type.Array(TextUpTo(LIMITS.providerGroup.max), {
      maxItems: LIMITS.groupRules.max,
      description: 'Whoever was in one of these at their last login through the provider is a member',
    }),
  ),
};

const GroupName = Text(LIMITS.groupName, 'not-blank');

export const adminGroupCalls = defineCalls({
  'GET admin/groups': {
    summary: 'Every group, the built-in ones first, and the login providers that one can follow',
    access: 'admin',
    reply: Type.Object({
      list: Type.Array(ManagedGroup),
      providers: Type.Array(Type.Object({ key: Type.String(), label: Type.String() })),
    }),
  },
  'POST admin/group': {
    summary: 'Make a group, which is closed by default',
    access: 'admin',
    input: Type.Object({ name: GroupName, ...groupDetails }),
    reply: Type.Object({ id: Serial }),
  },
  'PUT admin/group': {
    summary: 'Change a group. What is left out stays as it is',
    access: 'admin',
    input: Type.Object({ id: Serial, name: Type.Optional(GroupName), ...groupDetails }),
  },
  'DELETE admin/group': {
    summary: 'Delete a group. Its members lose whatever it gave them',
    access: 'admin',
    input: Type.Object({ id: Serial }),
  },
  'PUT admin/group/members': {
    summary: "Add and remove a group's members and owners. An owner is a member too, and stays one when they step down",
    access: 'admin',
    input: Type.Object({ ...memberChanges, add_owners: UserIds, remove_owners: UserIds }),
    reply: MembersChanged,
  },
});
