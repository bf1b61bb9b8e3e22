import { LIMITS, type ExternalIdentity } from '@askloom/sdk/contract';
import type { Tx } from '../../kernel/database';
import { Refusal } from '../../kernel/errors';
import type { Site } from '../site';
import { createAccount, markVerified } from './create-account';
import { identities, users, type User } from './model';
import { allowsDomainOf } from './policy';
import { findUserByEmail } from './queries';
import { endSessionsOf } from './sessions';
import { randomHex, usernameFor } from './usernames';

/** Whoever signed up with an address and never proved it may not be its owner, who has now arrived. */
async function handOver(site: Site, tx: Tx, user: User): Promise<User> {
  if (!user.verified) {
    await tx.update(users, { id: user.id }, { passwordHash: null });
    await endSessionsOf(tx, user.id);
    await markVerified(site, tx, user.id);
  }
  return user;
}

async function register(site: Site, tx: Tx, email: string, name = ''): Promise<User> {
  if (!site.settings.current.login.allow_new_registrations) throw new Refusal('error.user.not_allowed_registration');
  const username = usernameFor(name) ?? randomHex(12);
  const displayName = Array.from(name.trim()).slice(0, LIMITS.name.max).join('') || username;
  const user = await createAccount(site, tx, { username, displayName, email, passwordHash: null, verified: true });
  if (!user) throw new Refusal('error.email.duplicate');
  return user;
}

/** The account bound to an identity; failing that, the one with its verified address, or a new one. */
export async function accountFor(site: Site, tx: Tx, provider: string, identity: ExternalIdentity): Promise<number> {
  const { externalId, email, emailVerified, displayName } = identity;
  await tx.lockName(`identity ${provider} ${externalId}`);
  const bound = await tx.find(identities, { provider, externalId });
  if (bound) return bound.userId;

  if (!email || !emailVerified) throw new Refusal('error.login.unverified_address');
  if (!allowsDomainOf(site, email)) throw new Refusal('error.email.illegal_email_domain_error');
  const existing = await findUserByEmail(tx, email);
  const user = existing ? await handOver(site, tx, existing) : await register(site, tx, email, displayName);
  await tx.insert(identities, { provider, externalId, userId: user.id });
  return user.id;
}
