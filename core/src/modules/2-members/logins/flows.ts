import { type LoginStart, routeOf } from '@askloom/sdk/contract';
import { type Provider, refuseFailure } from '../../../host';
import { column, defineTable, type RowOf, sql } from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import { type Caller, cookieFor, cookieIn } from '../../../kernel/http';
import type { RetentionRule } from '../../../kernel/retention';
import { digest, newSecret } from '../../../kernel/secrets';
import { addressOf, type Site } from '../../1-base/site';
import { providerKey } from '../accounts';
import { LIFETIME_MS } from './tickets';

const COOKIE = 'login';

/** A login that has left for a provider. */
export const flows = defineTable(
  'login_flows',
  {
    stateHash: column.text,
    browserHash: column.text,
    provider: column.text,
    callbackUrl: column.text,
    secret: column.text,
    /** The member who is adding this provider to their account. */
    linkingUserId: column.nullable(column.integer),
    /** Of the key with which a screen that shows a QR code asks for the outcome. */
    pollHash: column.nullable(column.text),
    expiresAt: column.time,
  },
  { uncached: true },
);

export type Flow = RowOf<typeof flows>;

export const apiAddress = (site: Site, path: string): string => addressOf(site, routeOf(`GET ${path}`).path);

export function callbackOf(site: Site, { name, isCenter }: Provider): string {
  return apiAddress(site, isCenter ? 'user-center/login/callback' : `connector/redirect/${name}`);
}

interface Purpose extends Pick<Flow, 'linkingUserId' | 'pollHash'>, Pick<LoginStart, 'intent'> {
  /** The member is confirming that it is them, so the provider is to ask again. */
  again: boolean;
}

/** Returns where to send the browser, whose cookie ties the outcome to it. Its tabs share one, so each can have a login under way. */
export async function beginFlow(
  site: Site,
  { cookies, setCookie }: Pick<Caller, 'cookies' | 'setCookie'>,
  provider: Provider,
  { intent = 'login', again, ...purpose }: Partial<Purpose> = {},
): Promise<string> {
  const [state, callbackUrl] = [newSecret(), callbackOf(site, provider)];
  const browser = cookieIn(cookies, COOKIE) ?? newSecret();
  const maxAgeSeconds = again ? 0 : site.settings.current.security.longest_login_hours * 3600 || undefined;
  const start = { provider: provider.name, callbackUrl, state, intent, maxAgeSeconds };
  const { url, secret = '' } = await provider.call('connector.begin', start).catch(refuseFailure);

  const hashes = { stateHash: digest(state), browserHash: digest(browser) };
  const expiresAt = site.clock() + LIFETIME_MS;
  await site.db.write((tx) =>
    tx.insert(flows, { ...hashes, ...purpose, provider: providerKey(provider), callbackUrl, secret, expiresAt }),
  );
  setCookie?.(cookieFor(site.settings.current.general.site_url, COOKIE, browser, LIFETIME_MS));
  return url;
}

export async function isUnderWay(site: Site, provider: Provider, state: string): Promise<boolean> {
  const flow = await site.db.find(flows, { stateHash: digest(state), provider: providerKey(provider) });
  return flow !== undefined && flow.expiresAt > site.clock();
}

/** Uses a state up. It must come back in the browser that it left from, unless it was shown as a QR code. */
export function takeFlow(
  site: Site,
  provider: Provider,
  state: string,
  cookies?: string,
): Promise<Flow & { isOwn: boolean }> {
  return site.db.write(async (tx) => {
    const flow = await tx.lock(flows, { stateHash: digest(state), provider: providerKey(provider) });
    const isOwn = flow?.browserHash === digest(cookieIn(cookies, COOKIE) ?? '');
    if (!flow || flow.expiresAt <= site.clock() || !(isOwn || flow.pollHash)) throw new Refusal('error.login.lapsed');
    // A flow with a QR code stays without its state until the outcome is known, so that the screen goes on waiting.
    if (flow.pollHash) await tx.update(flows, { stateHash: flow.stateHash }, { stateHash: newSecret() });
    else await tx.delete(flows, { stateHash: flow.stateHash });
    return { ...flow, isOwn };
  });
}

export const FLOW_RETENTION: RetentionRule<typeof flows> = {
  table: flows,
  key: 'stateHash',
  expired: (now) => sql`expires_at <= ${now}`,
};
