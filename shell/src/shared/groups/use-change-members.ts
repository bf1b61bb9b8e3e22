import type { Input, Reply } from '@askloom/sdk/contract';
import { useUser } from '@askloom/sdk/ui';
import { groupsApi } from './groups-api';

export type MemberChanges = Omit<Input<'PUT admin/group/members'>, 'group_id'>;

/** Makes the admin's call for an admin, who alone may name owners, and the owner's call for anyone else. */
export function useChangeMembers(groupId: string): (changes: MemberChanges) => Promise<Reply<'PUT group/members'>> {
  const [asOwner] = groupsApi.useChangeMembersMutation();
  const [asAdmin] = groupsApi.useChangeMembersAsAdminMutation();
  const change = useUser()?.is_admin ? asAdmin : asOwner;
  return (changes) => change({ group_id: groupId, ...changes }).unwrap();
}
