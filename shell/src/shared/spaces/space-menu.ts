import type { CurrentUser, SiteInfo } from '@askloom/sdk/contract';
import { api, read } from '../../runtime/api';

export const spaceMenuApi = api.injectEndpoints({
  endpoints: (build) => ({
    spaceMenu: read(build, 'GET space/menu', { tags: ['Viewer', 'SpaceMenu'], quiet: true }),
  }),
});

/** Whether the navigation lists spaces. A private site names none to whoever it shuts out. */
export function hasSpaceMenu({ has_spaces: hasSpaces, login }: SiteInfo, user?: CurrentUser | null): boolean {
  return hasSpaces && (user?.status === 'normal' || !login.login_required);
}
