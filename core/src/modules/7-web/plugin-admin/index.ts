import type { Api } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import { adminRoutes } from './admin-routes';
import { Catalogue } from './catalogue';
import { memberRoutes } from './member-routes';

export { download } from './catalogue';
export { auditVersion, requirePlugin, switchPlugin, uninstallPlugin } from './commands';

/** `examplesDir` holds the catalogue that a new site offers. */
export function setUpPlugins(site: Site, api: Api, examplesDir: string): void {
  adminRoutes(site, api, new Catalogue(site, examplesDir));
  memberRoutes(site, api);
}
