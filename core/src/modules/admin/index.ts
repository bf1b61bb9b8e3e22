import type { Api } from '../../kernel/http';
import type { Site } from '../site';
import { auditRoutes } from './audit-routes';
import { privilegeRoutes } from './privilege-routes';
import { settingRoutes } from './setting-routes';
import { smtpRoutes } from './smtp-routes';
import { userRoutes } from './user-routes';

export function setUpAdmin(site: Site, api: Api): void {
  for (const routes of [settingRoutes, privilegeRoutes, smtpRoutes, userRoutes, auditRoutes]) routes(site, api);
}
