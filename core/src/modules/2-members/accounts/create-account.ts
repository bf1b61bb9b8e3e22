import { foldText, type Role } from '@askloom/sdk/contract';
import type { Tx } from '../../../kernel/database';
import type { Site } from '../../1-base/site';
import { findGroupByHandle } from '../groups/model';
import { award, hasBeenAwarded, openLedger } from '../reputation';
import { hasSecondFactor } from '../second-factors/model';
import { announceChanges } from './announce-changes';
import { dropWaysIn } from './end-access';
import { codes, emailKey, type User, users } from './model';
import { findUserByEmail } from './queries';
import { variantOf } from './usernames';

interface AccountDetails extends Partial<
  Pick<User, 'avatarType' | 'avatarUrl' | 'addressUnproven' | 'botOf' | 'language'>
> {
  username: string;
  displayName: string;
  /** Only bots and a user center's members may lack one. */
  email: string | null;
  passwordHash: string | null;
  verified: boolean;
  role?: Role;
}

export async function markVerified(site: Site, tx: Tx, userId: number): Promise<void> {
  await announceChanges(site, tx, userId);
  await tx.update(users, { id: userId }, { verified: true });
  // An activation link logs its holder in, so none outlives its purpose.
  await tx.delete(codes, { userId, purpose: 'activation' });
  if (!(await hasBeenAwarded(tx, userId, 'activated'))) await award(site, tx, { userId, kind: 'activated' });
}

/** Whether nobody has ever proved an address of this account. One that an admin has made inactive is not. */
export async function isUnclaimed(tx: Tx, { id, verified }: User): Promise<boolean> {
  return !verified && !(await hasBeenAwarded(tx, id, 'activated'));
}

/** The same, or it counts as verified only because the site asked for no proof. An admin has vouched for staff. */
export async function isUnproven(tx: Tx, user: User): Promise<boolean> {
  return (user.addressUnproven && user.role === 'user') || isUnclaimed(tx, user);
}

/** Whether it is unproven, but in use behind a second factor. Control of the mailbox must not lead round that. */
export async function isContested(tx: Tx, { id, addressUnproven, role }: User): Promise<boolean> {
  return addressUnproven && role === 'user' && hasSecondFactor(tx, id);
}

/**
 * Whoever signed up with an address and never proved it may not be its owner, who has now arrived. A contested account
 * gives way only on an admin's word.
 */
export async function claimAccount(site: Site, tx: Tx, user: User, { onAdminsWord = false } = {}): Promise<void> {
  const { id: userId, verified, addressUnproven } = user;
  const isKept = !onAdminsWord && (await isContested(tx, user));
  const isTaken = !isKept && (await isUnproven(tx, user));
  if (addressUnproven && !isKept) await tx.update(users, { id: userId }, { addressUnproven: false });
  if (verified && !isTaken) return;
  // An account that an admin has made inactive keeps its factors, or a mailed link would lead round them.
  await dropWaysIn(tx, userId, { keepsFactors: !isTaken });
  await markVerified(site, tx, userId);
}

export async function insertUser(site: Site, tx: Tx, details: AccountDetails): Promise<User | undefined> {
  const displayName = details.displayName.trim();
  const user = {
    ...details,
    displayName,
    displayNameKey: foldText(displayName),
    email: details.email?.trim() ?? null,
    emailKey: details.email && emailKey(details.email),
    role: details.role ?? 'user',
    status: 'normal' as const,
    createdAt: site.clock(),
    statusChangedAt: site.clock(),
  };
  for (let { username } = details; ; username = variantOf(details.username)) {
    if (await findGroupByHandle(tx, username)) continue;
    const created = await tx.insertIfNew(users, { ...user, username });
    if (created || (user.email && (await findUserByEmail(tx, user.email)))) return created;
  }
}

/** A taken username gets a suffix. A taken address gives undefined. */
export async function createAccount(site: Site, tx: Tx, details: AccountDetails): Promise<User | undefined> {
  const user = await insertUser(site, tx, details);
  if (!user) return undefined;

  await announceChanges(site, tx, user.id, { isNew: true });
  await openLedger(tx, user.id);
  if (user.verified) await markVerified(site, tx, user.id);
  site.outbox.emit(tx, 'member.joined', { userId: user.id });
  return user;
}
