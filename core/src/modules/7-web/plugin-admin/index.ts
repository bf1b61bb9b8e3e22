import type { Api } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import { adminRoutes } from './admin-routes';
import { Catalogue } from './catalogue';
import { memberRoutes } from './member-routes';

export { download } from './catalogue';
export { auditVersion, requirePlugin, switchPlugin, uninstallPlugin } from './commands';

export function setUpPluginAdmin(site: Site, api: Api): void {
  adminRoutes(site, api, new Catalogue(site, site.release.examplesDir));
  memberRoutes(site, api);
}
