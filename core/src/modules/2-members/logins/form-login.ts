import { refuseFailure, translateFor } from '../../../host';
import { Refusal } from '../../../kernel/errors';
import { digest, newSecret } from '../../../kernel/secrets';
import { type Site, siteLanguage } from '../../1-base/site';
import { accountFor, type Device, type LoginOutcome, startSession, withAdmission } from '../accounts';
import { issueTicket } from './tickets';

/** Someone without a verified address is refused, with the key under which they can give one. */
export async function logInWithCredentials(
  site: Site,
  slug: string,
  credentials: Record<string, string>,
  device: Device,
): Promise<LoginOutcome> {
  const [connector, plugin] = [site.plugins.hooks.credentialsLogin.get(slug), site.plugins.stateOf(slug)?.plugin];
  if (!connector || !plugin) throw new Refusal('error.plugin.not_found');
  const identity = await connector.promise(credentials).catch(refuseFailure);
  if (!identity) throw new Refusal('error.login.refused');
  if ('userId' in identity)
    return site.db.write((tx) => startSession(site, tx, identity.userId, device, { provider: slug }));

  const outcome = await withAdmission(site, device, (admit) =>
    site.db.write(async (tx) => {
      const userId = await accountFor(site, tx, slug, identity, admit);
      const proof = { provider: slug, providerSession: identity.sessionId };
      return userId === undefined ? undefined : startSession(site, tx, userId, device, proof);
    }),
  );
  if (outcome) return outcome;

  const key = newSecret();
  const label = translateFor(plugin, siteLanguage(site), plugin.manifest.name);
  await site.db.write((tx) => issueTicket(site, tx, 'binding', digest(key), { provider: slug, label, identity }));
  throw new Refusal('error.login.unverified_address', { data: { binding_key: key } });
}
