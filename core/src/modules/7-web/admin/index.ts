import type { Api } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import type { Access } from '../../3-content/access';
import { batchRoutes } from './account-batch-routes';
import { addressRoutes } from './address-routes';
import { appearanceRoutes } from './appearance-routes';
import { auditRoutes } from './audit-routes';
import { contentRoutes } from './content-routes';
import { dashboardRoutes } from './dashboard-routes';
import { privilegeRoutes } from './privilege-routes';
import { securityRoutes } from './security-routes';
import { settingRoutes } from './setting-routes';
import { smtpRoutes } from './smtp-routes';
import { userRoutes } from './user-routes';

export function setUpAdmin(site: Site, api: Api<Access>): void {
  const groups = [
    contentRoutes,
    userRoutes,
    batchRoutes,
    addressRoutes,
    settingRoutes,
    securityRoutes,
    appearanceRoutes,
    privilegeRoutes,
    smtpRoutes,
    auditRoutes,
    dashboardRoutes,
  ];
  for (const routes of groups) routes(site, api);
}

export { domainsOf } from './setting-routes';
