import type { Role } from '@askloom/sdk/contract';
import type { Tx } from '../../../kernel/database';
import type { Site } from '../../1-base/site';
import {
  announceChanges,
  endAccessOf,
  forgetAddress,
  markVerified,
  setRole,
  type User,
  users,
} from '../../2-members/accounts';
import { dropSecondFactors, hasSecondFactor } from '../../2-members/second-factors';
import { moveColumn } from './move-rows';
import type { Pair } from './pair';

const ROLES: Role[] = ['admin', 'moderator', 'user'];

export const roleAfter = ({ from, into }: Pair): Role =>
  ROLES.find((role) => [from.role, into.role].includes(role)) ?? 'user';

/** The password goes with the address, and so does whether that has been proved. */
function loginAfter({ from, into }: Pair): Partial<User> {
  if (into.email !== null || from.email === null) return {};
  const { email, emailKey, verified, addressUnproven, passwordHash } = from;
  return { email, emailKey, verified, addressUnproven, passwordHash };
}

function blanksFilled({ from, into }: Pair): Partial<User> {
  const blank = (['bioId', 'website', 'location', 'language', 'colorScheme'] as const).filter((key) => !into[key]);
  return {
    ...Object.fromEntries(blank.map((key) => [key, from[key]])),
    ...(into.avatarType === null && { avatarType: from.avatarType, avatarUrl: from.avatarUrl }),
    createdAt: Math.min(from.createdAt, into.createdAt),
    lastLoginAt: Math.max(from.lastLoginAt ?? 0, into.lastLoginAt ?? 0) || null,
  };
}

/** A password or a provider that needed a second factor must not come to work without one. */
async function moveFactors(tx: Tx, pair: Pair): Promise<void> {
  if (await hasSecondFactor(tx, pair.into.id)) return dropSecondFactors(tx, pair.from.id);
  await dropSecondFactors(tx, pair.into.id);
  for (const table of ['authenticator_apps', 'passkeys', 'recovery_codes'])
    await moveColumn(tx, pair, `${table}.user_id`);
}

/** Closes the one account, whose username stays taken and leads to the other. */
export async function mergeProfiles(site: Site, tx: Tx, pair: Pair): Promise<void> {
  const { from, into } = pair;
  const changes = { ...blanksFilled(pair), ...loginAfter(pair) };
  await announceChanges(site, tx, into.id);
  await setRole(site, tx, into, roleAfter(pair));
  await endAccessOf(tx, from.id);
  await moveFactors(tx, pair);
  await tx.update(
    users,
    { id: from.id },
    {
      ...{ status: 'deleted', statusChangedAt: site.clock(), mergedInto: into.id, role: 'user' },
      ...{ email: null, emailKey: null, passwordHash: null, suspendedUntil: null, deletesAt: null },
      bioId: into.bioId === null ? null : from.bioId,
    },
  );
  await tx.update(users, { id: into.id }, changes);
  if (changes.verified) await markVerified(site, tx, into.id);
  // A later erasure could not find these any more.
  if (from.emailKey && !changes.emailKey) await forgetAddress(tx, into.id, from.emailKey);
}
