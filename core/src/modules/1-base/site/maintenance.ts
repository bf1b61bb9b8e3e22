import type { CallName } from '@askloom/sdk/contract';
import { Refusal } from '../../../kernel/errors';
import { type Interceptor, isStaff, type Viewer } from '../../../kernel/http';
import type { Site } from './site';

/** All that anyone but an admin may change during maintenance is whether they are logged in. */
const LOGIN_CALLS: CallName[] = [
  'POST user/login/email',
  'POST connector/credentials',
  'POST user/login/pending',
  'POST user/login/code',
  'POST user/login/passkey/options',
  'POST user/login/passkey',
];

/** With a ticket, adding a second factor is part of a login. */
const isLogin = (name: string, input: unknown): boolean =>
  LOGIN_CALLS.includes(name as CallName) ||
  (name.startsWith('POST user/second-factors/') && (input as { ticket?: string } | undefined)?.ticket !== undefined);

export function isShutOutOf({ settings }: Site, viewer: Viewer): boolean {
  return settings.current.maintenance.enabled && !(isStaff(viewer) && viewer?.role === 'admin');
}

/** The gate turns away whatever needs a login or reads content. This adds the writes that are open to all. */
export function maintenanceRules(site: Site): Interceptor {
  return (name, { viewer, forPlugin, input }, proceed) => {
    const isLetThrough = forPlugin || name.startsWith('GET ') || name === 'PUT language' || isLogin(name, input);
    if (!isLetThrough && isShutOutOf(site, viewer)) throw new Refusal('error.site.maintenance');
    return proceed();
  };
}
