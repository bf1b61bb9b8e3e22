import { Type, type Static } from '@sinclair/typebox';
import { OneOf, Serial } from './primitives';
import { UserBrief } from './users';

export const GroupJoining = OneOf(['open', 'request', 'closed'], 'Anyone may join, may ask to, or has to be added');
export type GroupJoining = Static<typeof GroupJoining>;

export const GroupBrief = Type.Object({
  id: Serial,
  name: Type.String(),
  handle: Type.String({ description: 'What follows the @ of a mention. Empty for a built-in group' }),
});
export type GroupBrief = Static<typeof GroupBrief>;

export const MembershipSource = OneOf(
  ['added', 'domain', 'provider'],
  'Only a member who was added, or who joined, can be removed or leave',
);
export type MembershipSource = Static<typeof MembershipSource>;

const described = {
  ...GroupBrief.properties,
  description: Type.String({ description: 'Plain text' }),
  joining: GroupJoining,
  member_count: Type.Integer(),
  request_count: Type.Integer({ description: '0 unless the caller may manage it' }),
};

export const Group = Type.Object({
  ...described,
  through: Type.Array(MembershipSource, { description: 'Why the caller is in it. Empty if they are not' }),
  has_requested: Type.Boolean(),
  can_see_members: Type.Boolean(),
  can_manage: Type.Boolean({ description: 'The caller is one of its owners, or an admin' }),
});
export type Group = Static<typeof Group>;

export const ManagedGroup = Type.Object({
  ...described,
  is_built_in: Type.Boolean(),
  domains: Type.Array(Type.String()),
  provider: Type.String({ description: 'The `key` of a login provider, or "" for any' }),
  provider_groups: Type.Array(Type.String()),
});
export type ManagedGroup = Static<typeof ManagedGroup>;

export const GroupMember = Type.Object({
  ...UserBrief.properties,
  is_owner: Type.Boolean(),
  through: Type.Array(MembershipSource, { description: 'Empty for someone who has only asked to join' }),
});
export type GroupMember = Static<typeof GroupMember>;
