import { type ExternalIdentity, type ExternalProfile, FORMATS, LIMITS } from '@askloom/sdk/contract';
import { type Reader, sql, type Tx } from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import { oneLine } from '../../../kernel/text';
import type { Site } from '../../1-base/site';
import type { Admit } from './admission';
import { awaitApproval } from './approval';
import { setRole } from './change-role';
import { claimAccount, createAccount, isContested } from './create-account';
import { awaitsOwner } from './imported-accounts';
import { identities, type User, users } from './model';
import { ensureAllowedDomain } from './policy';
import { storeProviderGroups } from './provider-groups';
import { provisionedByName } from './provisioned';
import { findUserByEmail } from './queries';
import { randomHex, usernameFor } from './usernames';

const LONGEST_AVATAR = 4096;

/** Who an account's owner is to a provider. */
export interface Binding {
  provider: string;
  externalId: string;
}

/** How the bindings of a redirect connector's provider are stored. Those of a form connector go by its slug alone. */
export const providerKey = ({ slug, name }: { slug: string; name: string }): string => `${slug}:${name}`;

export function nameIn({ displayName = '' }: ExternalProfile): string {
  return Array.from(oneLine(displayName)).slice(0, LIMITS.name.max).join('');
}

export function avatarIn({ avatar = '' }: ExternalProfile): Partial<User> {
  return FORMATS.link(avatar) && avatar.length <= LONGEST_AVATAR ? { avatarType: 'custom', avatarUrl: avatar } : {};
}

/** The account that an identity is bound to, which may be a deleted one. */
export async function lockBound(tx: Tx, { provider, externalId }: Binding): Promise<User | undefined> {
  await tx.lockName(`identity ${provider} ${externalId}`);
  const bound = await tx.find(identities, { provider, externalId });
  return bound && (await tx.lock(users, { id: bound.userId }));
}

/** A binding to a deleted account gives way. */
export async function bind(tx: Tx, binding: Binding, userId: number): Promise<void> {
  const owner = await lockBound(tx, binding);
  if (owner?.id === userId) return;
  if (owner && owner.status !== 'deleted') throw new Refusal('error.login.taken');
  const { provider, externalId } = binding;
  await tx.delete(identities, { provider, externalId });
  await tx.insert(identities, { provider, externalId, userId });
}

export function bindingsOf(db: Reader, userId: number): Promise<Binding[]> {
  return db.select(identities, sql`WHERE user_id = ${userId}`);
}

export async function unbind(tx: Tx, { provider, externalId }: Binding): Promise<void> {
  const bound = await tx.find(identities, { provider, externalId });
  await tx.delete(identities, { provider, externalId });
  if (bound) await storeProviderGroups(tx, { userId: bound.userId, provider }, []);
}

interface Arrival {
  provider: string;
  admit: Admit;
}

/** Makes an account without a password, under the same rules as a sign-up. One that is `vouchedFor` needs no approval. */
export async function register(
  site: Site,
  tx: Tx,
  profile: ExternalProfile,
  email: string | null,
  { provider, admit }: Arrival,
  { vouchedFor = false, ...state }: { verified: boolean; addressUnproven?: boolean; vouchedFor?: boolean },
): Promise<User> {
  if (!site.settings.current.login.allow_new_registrations && !admit.invite)
    throw new Refusal('error.user.not_allowed_registration');
  const { name, held } = admit.ask({ provider, name: nameIn(profile), email: email ?? '' });
  const username = usernameFor(profile.username ?? '') ?? usernameFor(name) ?? randomHex(12);
  const details = {
    username,
    displayName: name || username,
    email,
    passwordHash: null,
    language: admit.language,
    ...state,
  };
  const user = await createAccount(site, tx, { ...details, ...avatarIn(profile) });
  if (!user) throw new Refusal('error.email.duplicate');
  if (held || !vouchedFor) await awaitApproval(site, tx, user.id, { held });
  await admit.invite?.acceptAsNewcomer(tx, user.id);
  return user;
}

/** For someone whose provider vouches for no address. An invitation proves its own, but opens no account that is in use. */
export async function invitedAddress(tx: Tx, { invite }: Admit): Promise<string | undefined> {
  if (!invite?.email) return undefined;
  const owner = await findUserByEmail(tx, invite.email);
  return !owner || (await awaitsOwner(tx, owner)) ? invite.email : undefined;
}

async function accountByAddress(
  site: Site,
  tx: Tx,
  identity: ExternalIdentity,
  email: string,
  arrival: Arrival,
): Promise<User> {
  ensureAllowedDomain(site, email);
  const existing = await findUserByEmail(tx, email);
  if (!existing)
    return register(site, tx, identity, email, arrival, {
      verified: true,
      vouchedFor: (identity.role ?? 'user') !== 'user',
    });
  // Joining it would give the provider's role and groups to whoever holds that factor.
  if (await isContested(tx, existing)) throw new Refusal('error.login.contested');
  await claimAccount(site, tx, existing);
  return existing;
}

/**
 * The account bound to an identity; failing that, a provisioned one, the one with its verified address, or a new one.
 * Undefined when the provider vouches for no address, so that the person has yet to prove one.
 */
export async function accountFor(
  site: Site,
  tx: Tx,
  provider: string,
  identity: ExternalIdentity,
  admit: Admit,
): Promise<number | undefined> {
  const { externalId, email, emailVerified, role } = identity;
  let user = await lockBound(tx, { provider, externalId });
  if (!user || user.status === 'deleted') {
    user = await provisionedByName(site, tx, provider, identity);
    const address = (emailVerified && email) || (await invitedAddress(tx, admit));
    if (!user && address) user = await accountByAddress(site, tx, identity, address, { provider, admit });
    if (!user) return undefined;
    await bind(tx, { provider, externalId }, user.id);
  }
  if (role) await setRole(site, tx, user, role);
  await storeProviderGroups(tx, { userId: user.id, provider }, identity.groups);
  await admit.invite?.offerToMember(tx, user.id);
  return user.id;
}
