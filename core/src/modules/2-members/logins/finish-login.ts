import type { ExternalIdentity } from '@askloom/sdk/contract';
import { type Provider, refuseFailure } from '../../../host';
import { Refusal } from '../../../kernel/errors';
import type { Caller } from '../../../kernel/http';
import { digest, newSecret } from '../../../kernel/secrets';
import type { Site } from '../../1-base/site';
import {
  accountFor,
  bind,
  centerAccountFor,
  type Device,
  findUser,
  type LoginOutcome,
  providerKey,
  startSession,
  withAdmission,
} from '../accounts';
import { type Flow, flows, takeFlow } from './flows';
import { issueTicket, readTicket, spendTicket } from './tickets';

/** Whom a provider has vouched for, and in which of its sessions. */
interface Vouched {
  userId: number;
  provider: string;
  providerSession?: string;
}

async function landing(site: Site, { userId, ...proof }: Vouched, device: Device): Promise<string> {
  const outcome = await site.db.write((tx) => startSession(site, tx, userId, device, proof));
  return `/users/auth-landing?${'token' in outcome ? `access_token=${outcome.token}` : `ticket=${outcome.ticket}`}`;
}

async function throughConnector(
  site: Site,
  provider: Provider,
  identity: ExternalIdentity,
  device: Device,
): Promise<string> {
  const userId = await withAdmission(site, device, (admit) =>
    site.db.write((tx) => accountFor(site, tx, providerKey(provider), identity, admit)),
  );
  if (userId !== undefined)
    return landing(site, { userId, provider: providerKey(provider), providerSession: identity.sessionId }, device);

  const key = newSecret();
  const waiting = { provider: providerKey(provider), label: provider.label, identity };
  await site.db.write((tx) => issueTicket(site, tx, 'binding', digest(key), waiting));
  return `/users/confirm-email?binding_key=${key}`;
}

/** The account is settled in a transaction of its own, so that a suspension is kept although it refuses the login. */
async function throughCenter(
  site: Site,
  flow: Flow & { isOwn: boolean },
  identity: ExternalIdentity,
  device: Device,
): Promise<string> {
  const userId = await withAdmission(site, device, (admit) =>
    site.db.write((tx) => centerAccountFor(site, tx, flow.provider, identity, admit)),
  );
  const { pollHash } = flow;
  const vouched = { userId, provider: flow.provider, providerSession: identity.sessionId };
  if (flow.isOwn || !pollHash) return landing(site, vouched, device);

  if ((await findUser(site.db, userId)).status === 'suspended') throw new Refusal('error.user.suspended');
  await site.db.write((tx) => issueTicket(site, tx, 'scan', pollHash, vouched));
  return '/user-center/auth?scanned';
}

async function conclude(
  site: Site,
  provider: Provider,
  query: Record<string, string>,
  flow: Flow & { isOwn: boolean },
  device: Device,
): Promise<string> {
  const { state = '' } = query;
  const { callbackUrl, secret, linkingUserId } = flow;
  const returned = { provider: provider.name, callbackUrl, state, secret, query };
  const identity = await provider.call('connector.finish', returned).catch(refuseFailure);
  if (!identity) throw new Refusal('error.login.refused');

  if (linkingUserId !== null) {
    await site.db.write((tx) => bind(tx, { provider: flow.provider, externalId: identity.externalId }, linkingUserId));
    return '/users/settings/account';
  }
  return provider.isCenter
    ? throughCenter(site, flow, identity, device)
    : throughConnector(site, provider, identity, device);
}

/** Deals with a browser that is back from a provider, and returns the page to send it to. */
export async function finishLogin(
  site: Site,
  provider: Provider,
  query: Record<string, string>,
  caller: Caller,
): Promise<string> {
  const flow = await takeFlow(site, provider, query.state ?? '', caller.cookies);
  const { pollHash } = flow;
  try {
    return await conclude(site, provider, query, flow, caller);
  } finally {
    if (pollHash) await site.db.write((tx) => tx.delete(flows, { pollHash }));
  }
}

/** For the screen that shows a QR code: the login once someone has confirmed it, and until then whether to wait. */
export async function pollQrLogin(
  site: Site,
  key: string,
  device: Device,
): Promise<LoginOutcome | 'waiting' | 'expired'> {
  // Read first: a flow goes only after its ticket has been issued.
  const flow = await site.db.find(flows, { pollHash: digest(key) });
  const scan = await readTicket(site, site.db, 'scan', key);
  if (!scan) return flow && flow.expiresAt > site.clock() ? 'waiting' : 'expired';
  const { userId, ...proof } = scan;
  return site.db.write(async (tx) =>
    (await spendTicket(tx, key)) ? startSession(site, tx, userId, device, proof) : 'expired',
  );
}
