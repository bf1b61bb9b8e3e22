import { foldText } from '@askloom/sdk/contract';
import { isIn, sql, type Tx } from '../../../kernel/database';
import { settleItems } from '../../1-base/review-items';
import type { Site } from '../../1-base/site';
import { endAccessOf } from './end-access';
import { forgetAddress } from './forget-address';
import { emailKey, identities, providerGroups, type User, users } from './model';
import { aliasOf } from './present';
import { variantOf } from './usernames';

const BLANK = {
  status: 'deleted',
  erased: true,
  role: 'user',
  email: null,
  emailKey: null,
  passwordHash: null,
  suspendedUntil: null,
  deletesAt: null,
  mergedInto: null,
  lastLoginAt: null,
  bioId: null,
  website: null,
  location: null,
  avatarType: null,
  avatarUrl: null,
  language: null,
  colorScheme: null,
  centerBio: null,
  centerLinks: null,
} satisfies Partial<User>;

/** The details of these say nothing of who the member was. */
const IMPERSONAL = ['users.role', 'users.suspended'];

async function freeAlias(tx: Tx, userId: number): Promise<string> {
  for (let name = aliasOf(userId); ; name = variantOf(aliasOf(userId))) {
    const owners = await tx.values(
      sql`SELECT id FROM users WHERE username = ${name} AND id <> ${userId}
        UNION ALL SELECT id FROM user_groups WHERE handle = ${name}`,
    );
    if (owners.length === 0) return name;
  }
}

/** The present one, those that an admin or a directory has changed, and those at which they were invited. */
async function addressesOf(tx: Tx, user: User): Promise<string[]> {
  const edits = await tx.values<string>(
    sql`SELECT CASE action WHEN 'users.invite_accepted' THEN label ELSE detail END FROM audit_entries
      WHERE user_id = ${user.id} AND action IN ('users.edited', 'users.address_given', 'users.invite_accepted')`,
  );
  const earlier = edits.flatMap((detail) => detail.split(/\s+/).filter((word) => /.@./.test(word))).map(emailKey);
  const taken = await tx.values<string>(
    sql`SELECT email_key FROM users WHERE email_key ${isIn(earlier)} AND id <> ${user.id}`,
  );
  return [...new Set([user.emailKey ?? [], earlier].flat())].filter((address) => !taken.includes(address));
}

/** The log goes on saying what was done and when. */
async function eraseFromLog(tx: Tx, userId: number, alias: string): Promise<void> {
  await tx.query(
    sql`UPDATE audit_entries SET label = ${alias}, detail = CASE WHEN action ${isIn(IMPERSONAL)} THEN detail ELSE '' END
      WHERE user_id = ${userId} AND post_id IS NULL
        AND area IN ('users', 'review') AND action NOT IN ('review.edit_approved', 'review.edit_rejected')`,
  );
}

/** Leaves of a locked account only the row that its posts refer to. Returns the name that it goes by from now on. */
export async function eraseAccount(site: Site, tx: Tx, user: User): Promise<string> {
  const { id: userId } = user;
  const alias = await freeAlias(tx, userId);
  const addresses = await addressesOf(tx, user);
  const names = { username: alias, displayName: alias, displayNameKey: foldText(alias) };
  const statusChangedAt = user.status === 'deleted' ? user.statusChangedAt : site.clock();
  await tx.update(users, { id: userId }, { ...BLANK, ...names, statusChangedAt });

  await endAccessOf(tx, userId);
  await tx.delete(identities, { userId });
  await tx.delete(providerGroups, { userId });
  for (const address of addresses) await forgetAddress(tx, userId, address);
  await eraseFromLog(tx, userId, alias);

  await settleItems(tx, { queue: 'flagged_user', userId }, 'removed');
  await settleItems(tx, { queue: 'queued_user', userId }, 'removed');
  await tx.query(sql`UPDATE review_items SET note = '', evidence = NULL WHERE user_id = ${userId} AND post_id IS NULL`);
  if (user.status !== 'deleted') site.outbox.emit(tx, 'member.deleted', { userId });
  return alias;
}
