import type { Api } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import { directoryRoutes } from './directory';
import { editProfile } from './edit-profile';
import { entryRoutes } from './entry-routes';
import { postRoutes } from './post-routes';

export { requireOwner } from './owner';
export { viewProfile } from './post-routes';

/** The list of members, and what each has done. */
export function setUpProfiles(site: Site, api: Api): void {
  directoryRoutes(site, api);
  postRoutes(site, api);
  entryRoutes(site, api);
  api.on('PUT user/info', ({ viewer, input }) => editProfile(site, viewer, input));
}
