import type { CallName } from '@askloom/sdk/contract';
import { Refusal } from '../../../kernel/errors';
import { type Interceptor, isStaff, type Viewer } from '../../../kernel/http';
import type { Site } from './site';

/** All that anyone but an admin may change during maintenance is whether they are logged in. */
const LOGIN_CALLS: CallName[] = ['POST user/login/email', 'POST connector/credentials'];

export function isShutOutOf({ settings }: Site, viewer: Viewer): boolean {
  return settings.current.maintenance.enabled && !(isStaff(viewer) && viewer?.role === 'admin');
}

/** The gate turns away whatever needs a login or reads content. This adds the writes that are open to all. */
export function maintenanceRules(site: Site): Interceptor {
  return (name, { viewer, forPlugin }, proceed) => {
    const isLetThrough = forPlugin || name.startsWith('GET ') || LOGIN_CALLS.includes(name as CallName);
    if (!isLetThrough && isShutOutOf(site, viewer)) throw new Refusal('error.site.maintenance');
    return proceed();
  };
}
