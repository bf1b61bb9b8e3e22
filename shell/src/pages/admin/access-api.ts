import { api, read, write } from '../../runtime/api';

/** The site's settings say whether it has any groups or spaces, and what depends on the viewer includes their names. */
const changesAccess = { tags: ['Viewer', 'Site'] } satisfies Parameters<typeof write>[2];

/** Groups and spaces, as an admin manages them. */
export const accessApi = api.injectEndpoints({
  endpoints: (build) => ({
    allGroups: read(build, 'GET admin/groups'),
    createGroup: write(build, 'POST admin/group', changesAccess),
    editGroup: write(build, 'PUT admin/group', changesAccess),
    deleteGroup: write(build, 'DELETE admin/group', changesAccess),
    allSpaces: read(build, 'GET admin/spaces'),
    createSpace: write(build, 'POST admin/space', changesAccess),
    editSpace: write(build, 'PUT admin/space', changesAccess),
    deleteSpace: write(build, 'DELETE admin/space', changesAccess),
    userAccess: read(build, 'GET admin/user/access', { tags: ['Viewer', 'Users'] }),
  }),
});

/** In the address of a group's or a space's page, in place of an id. */
export const NEW = 'new';
