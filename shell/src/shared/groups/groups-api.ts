import { api, read, write } from '../../runtime/api';

/** The viewer may be among those who gain or lose a space by it. */
const changesAccess = { tags: ['Viewer'] } satisfies Parameters<typeof write>[2];

export const groupsApi = api.injectEndpoints({
  endpoints: (build) => ({
    groups: read(build, 'GET group/page'),
    group: read(build, 'GET group', { quiet: true }),
    groupMembers: read(build, 'GET group/members', { quiet: true }),
    setMembership: write(build, 'PUT group/membership', changesAccess),
    changeMembers: write(build, 'PUT group/members', changesAccess),
    changeMembersAsAdmin: write(build, 'PUT admin/group/members', changesAccess),
  }),
});
