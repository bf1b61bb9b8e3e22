import { profilePath, type RoleAssignment } from '@askloom/sdk/contract';
import type { Named } from './types';

export function namesIn({ members, groups }: Pick<RoleAssignment, 'members' | 'groups'>): Named[] {
  return [
    ...members.map(({ display_name: name, username }) => ({ name, path: profilePath(username) })),
    ...groups.map(({ name, handle }) => ({ name, path: `/groups/${encodeURIComponent(handle)}` })),
  ];
}
