// What the user center says about its members is copied into their accounts, so that every read has it without asking.
import { type CallName, type ExternalIdentity, type ExternalProfile, foldText } from '@askloom/sdk/contract';
import type { Reader, Tx } from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import type { Interceptor } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import { loadReputations, setReputation } from '../reputation';
import type { Admit } from './admission';
import { announceChanges } from './announce-changes';
import { setRole } from './change-role';
import { claimAccount } from './create-account';
import { avatarIn, bind, invitedAddress, lockBound, nameIn, providerKey, register } from './external-accounts';
import { isUnlinkedImport } from './imported-accounts';
import { emailKey, identities, type User, users } from './model';
import { ensureAllowedDomain, keepsLocalAccounts, takenOverByCenter } from './policy';
import { haveGroupsChanged, storeProviderGroups } from './provider-groups';
import { isDeactivated, provisionedByAddress, provisionedByName } from './provisioned';
import { findUserByEmail, lockUser } from './queries';

const NEED_LOCAL_ACCOUNTS: CallName[] = [
  'POST user/login/email',
  'POST user/register/email',
  'POST connector/credentials',
  'POST connector/binding/email',
  'POST user/email/verification',
  'POST user/email/verification/send',
  'POST user/password/reset',
  'POST user/password/replacement',
  'PUT user/password',
  'POST user/email/change/code',
  'PUT user/email',
  'POST admin/user',
  'POST admin/users',
  'POST admin/users/batch',
  'PUT admin/user/password',
];

/** Refuses the calls for what the user center has taken over. */
export function centerRules(site: Site): Interceptor {
  return (name, _context, proceed) => {
    const center = site.plugins.providers.center;
    const isTakenOver =
      (!keepsLocalAccounts(site) && NEED_LOCAL_ACCOUNTS.includes(name as CallName)) ||
      (name === 'PUT admin/user/role' && center?.userCenter.ownsRole);
    if (!isTakenOver) return proceed();
    throw takenOverByCenter(site);
  };
}

/** A report of "deleted" only suspends, since deletion is final and the report may be a mistake. */
function statusIn(site: Site, { status }: ExternalProfile): Partial<User> {
  if (status === 'suspended' || status === 'deleted') return { status: 'suspended' };
  return status && site.plugins.providers.center?.userCenter.ownsStatus ? { status } : {};
}

/** An address that another account has is not taken from it, and whoever a directory has deactivated stays so. */
async function differences(site: Site, db: Reader, user: User, profile: ExternalProfile): Promise<Partial<User>> {
  const name = nameIn(profile);
  const email = profile.email?.trim();
  const isNewAddress = email && emailKey(email) !== user.emailKey && !(await findUserByEmail(db, email));
  const wanted: Partial<User> = {
    ...(name && { displayName: name, displayNameKey: foldText(name) }),
    ...(isNewAddress && profile.emailVerified && { email, emailKey: emailKey(email), addressUnproven: false }),
    ...(profile.bio !== undefined && { centerBio: profile.bio }),
    ...(profile.links && { centerLinks: JSON.stringify(profile.links) }),
    ...avatarIn(profile),
    ...(!(user.status === 'suspended' && (await isDeactivated(db, user.id))) && statusIn(site, profile)),
  };
  return Object.fromEntries(Object.entries(wanted).filter(([key, value]) => user[key as keyof User] !== value));
}

const reputationIn = (site: Site, profile: ExternalProfile): number | undefined =>
  site.plugins.providers.center?.userCenter.ownsReputation ? profile.reputation : undefined;

async function adopt(site: Site, tx: Tx, user: User, provider: string, profile: ExternalProfile): Promise<void> {
  const changes = await differences(site, tx, user, profile);
  if (changes.status) {
    changes.statusChangedAt = site.clock();
    await announceChanges(site, tx, user.id);
  }
  if (Object.keys(changes).length > 0) await tx.update(users, { id: user.id }, changes);
  if (profile.role) await setRole(site, tx, user, profile.role);
  await storeProviderGroups(tx, { userId: user.id, provider }, profile.groups);
  const reputation = reputationIn(site, profile);
  if (reputation !== undefined) await setReputation(site, tx, user.id, reputation);
}

/** An address that is not verified is not kept. */
async function newcomer(site: Site, tx: Tx, provider: string, identity: ExternalIdentity, admit: Admit): Promise<User> {
  const email = (identity.emailVerified && identity.email) || (await invitedAddress(tx, admit)) || '';
  if (!email && site.plugins.providers.center?.userCenter.requiresEmail)
    throw new Refusal('error.login.unverified_address');
  ensureAllowedDomain(site, email);
  const provisioned = email && (await provisionedByAddress(tx, provider, email));
  if (provisioned) return provisioned;
  const owner = email ? await findUserByEmail(tx, email) : undefined;
  if (owner && (await isUnlinkedImport(tx, await lockUser(tx, owner.id)))) {
    await claimAccount(site, tx, owner);
    return owner;
  }
  const address = email && !owner ? email : null;
  return register(site, tx, identity, address, { provider, admit }, { verified: true, vouchedFor: true });
}

/** People are matched by their id. Only an account that a directory or an import has made is joined by its address. */
export async function centerAccountFor(
  site: Site,
  tx: Tx,
  provider: string,
  identity: ExternalIdentity,
  admit: Admit,
): Promise<number> {
  const { externalId } = identity;
  let user = await lockBound(tx, { provider, externalId });
  if (user?.status === 'deleted' || (!user && identity.status === 'deleted')) throw new Refusal('error.login.refused');
  if (!user) {
    user =
      (await provisionedByName(site, tx, provider, identity)) ?? (await newcomer(site, tx, provider, identity, admit));
    await bind(tx, { provider, externalId }, user.id);
  }
  await adopt(site, tx, user, provider, identity);
  await admit.invite?.offerToMember(tx, user.id);
  return user.id;
}

/** Asks the user center about one of its members, and says whether that changed anything. If it is down, what it last said holds. */
export async function followCenter(site: Site, userId: number): Promise<boolean> {
  const { db, plugins } = site;
  const { center } = plugins.providers;
  const bound =
    center?.has('connector.profile') && (await db.find(identities, { provider: providerKey(center), userId }));
  if (!center || !bound) return false;
  const profile = await center
    .call('connector.profile', { provider: center.name, externalId: bound.externalId })
    .catch(() => null);
  const user = profile && (await db.find(users, { id: userId }));
  if (!profile || !user) return false;

  const reputation = reputationIn(site, profile);
  const isStale =
    Object.keys(await differences(site, db, user, profile)).length > 0 ||
    (profile.role ?? user.role) !== user.role ||
    (await haveGroupsChanged(db, bound, profile.groups)) ||
    (reputation !== undefined && reputation !== (await loadReputations(db, [userId])).get(userId));
  if (isStale) await db.write((tx) => adopt(site, tx, user, bound.provider, profile));
  return isStale;
}
