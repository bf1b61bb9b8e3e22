import { api, read, write } from '../../api/api';

/** For a page that an admin opens: another admin may have changed it since it was last read. */
export const FRESH = { refetchOnMountOrArgChange: true };

export const adminApi = api.injectEndpoints({
  endpoints: (build) => ({
    users: read(build, 'GET admin/users/page', { tags: ['Users'] }),
    roles: read(build, 'GET admin/roles', { tags: [] }),
    addUsers: write(build, 'POST admin/users', { tags: ['Users'] }),
    setRole: write(build, 'PUT admin/user/role', { tags: ['Users'] }),
    setStatus: write(build, 'PUT admin/user/status', { tags: ['Users'] }),
    makeActivationLink: write(build, 'GET admin/user/activation'),
    mailActivationLink: write(build, 'POST admin/user/activation'),
    allBadges: read(build, 'GET admin/badges', { tags: ['Badges'] }),
    setBadgeStatus: write(build, 'PUT admin/badge/status', { tags: ['Badges', 'News'] }),
    auditLog: read(build, 'GET admin/audit/page'),

    /** Any group of settings. `SettingsPage` gives it its types. */
    settings: build.query<unknown, string>({
      query: (name) => ({ name }),
      providesTags: ['Settings'],
      keepUnusedDataFor: 0,
    }),
    saveSettings: build.mutation<unknown, { name: string; input: object }>({
      query: (request) => request,
      invalidatesTags: ['Settings', 'Site'],
    }),
  }),
});
