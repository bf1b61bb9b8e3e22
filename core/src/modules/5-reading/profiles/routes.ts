import type { Api } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import type { Access } from '../../3-content/access';
import { directoryRoutes } from './directory-routes';
import { editProfile } from './edit-profile';
import { entryRoutes } from './entry-routes';
import { postRoutes } from './post-routes';

/** The list of members, and what each has done. */
export function setUpProfiles(site: Site, api: Api<Access>): void {
  directoryRoutes(site, api);
  postRoutes(site, api);
  entryRoutes(site, api);
  api.on('PUT user/info', ({ access, input: { display_name: displayName, ...typed } }) =>
    editProfile(site, access, { ...typed, displayName }),
  );
}
