import type { Api } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import type { Access } from '../../3-content/access';
import { commandRoutes } from './command-routes';
import { provideFacts } from './facts';
import { fieldRoutes } from './field-routes';
import { provideFields } from './field-services';
import { roleRoutes } from './role-routes';
import { provideRoles } from './role-services';
import { provideContent } from './services';
import { viewRoutes } from './view-routes';

export { indexedPosts } from './services';

/** What plugins read of the site's content, and what they add to it. */
export function setUpPluginContent(site: Site, api: Api<Access>): void {
  provideContent(site);
  provideFacts(site);
  provideFields(site);
  provideRoles(site);
  fieldRoutes(site, api);
  roleRoutes(site, api);
  commandRoutes(site, api);
  viewRoutes(site, api);
}
