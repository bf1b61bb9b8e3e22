import { moveMemberSettings, queueErasure } from '../../../host';
import { type Reader, sql, type Tx } from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import type { Member } from '../../../kernel/http';
import { audit } from '../../1-base/audit';
import { settleItems } from '../../1-base/review-items';
import type { Site } from '../../1-base/site';
import { ensureRecentLogin, findUser, isLastAdmin, lockAccount } from '../../2-members/accounts';
import { announceChange } from '../../3-content/posts';
import { mergeProfiles } from './merge-profiles';
import { mergeVotes } from './merge-votes';
import { moveReferences } from './move-references';
import { moveRows } from './move-rows';
import type { Pair } from './pair';

/** The two accounts, or the reason why they cannot be merged. */
export async function requirePair(db: Reader, admin: Member, fromId: number, intoId: number): Promise<Pair> {
  const [from, into] = [await findUser(db, fromId), await findUser(db, intoId)];
  const refusal = (key: string): Refusal =>
    new Refusal('error.user.cannot_merge', { message: { key: `merge.${key}`, values: { username: from.username } } });
  if (from.id === into.id) throw refusal('same');
  if (from.id === admin.id) throw refusal('own');
  if (from.botOf !== null || into.botOf !== null) throw refusal('bot');
  // A directory knows the account by its key, and could no longer shut this member out.
  const directories = await db.values(
    sql`SELECT 1 FROM provisioned_accounts WHERE user_id = ${from.id} AND NOT removed`,
  );
  if (directories.length > 0) throw refusal('provisioned');
  // The rest of it would go to the closed account.
  const unfinished = await db.values(sql`SELECT 1 FROM imports WHERE finished_at IS NULL`);
  if (unfinished.length > 0) throw refusal('importing');
  return { from, into };
}

/** A vote that is being cast in one of these threads would otherwise pay the closed account. */
async function lockThreadsOf(tx: Tx, userId: number): Promise<void> {
  await tx.query(
    sql`UPDATE questions SET version = version WHERE id IN (SELECT id FROM questions WHERE author_id = ${userId}
      UNION SELECT question_id FROM answers WHERE author_id = ${userId})`,
  );
}

async function announce(site: Site, tx: Tx, { from, into }: Pair): Promise<void> {
  const postIds = await tx.ids(
    sql`SELECT id FROM questions WHERE author_id = ${from.id} UNION ALL SELECT id FROM answers WHERE author_id = ${from.id}`,
  );
  announceChange(site, tx, postIds);
  const groupIds = await tx.values(
    sql`SELECT group_id FROM group_members WHERE user_id = ${from.id}
      EXCEPT SELECT group_id FROM group_members WHERE user_id = ${into.id}`,
  );
  const joined = groupIds.map((groupId) => ({ userId: into.id, groupId, isMember: true }));
  site.outbox.emit(tx, 'member.regrouped', joined);
  const input = { userId: from.id, intoUserId: into.id };
  site.outbox.emit(tx, 'member.merged', input);
  await queueErasure(site.plugins, tx, { hook: 'privacy.mergeMember', input });
}

/** A fixed number of statements, however much the member has written. */
export async function mergeAccounts(site: Site, admin: Member, fromId: number, intoId: number): Promise<void> {
  ensureRecentLogin(site, admin);
  await site.db.write(async (tx) => {
    await tx.liftTimeouts();
    for (const id of [fromId, intoId].sort((a, b) => a - b)) await lockAccount(tx, id);
    const pair = await requirePair(tx, admin, fromId, intoId);
    const { from, into } = pair;
    if (await isLastAdmin(tx, from)) throw new Refusal('error.user.last_admin');

    await lockThreadsOf(tx, fromId);
    await announce(site, tx, pair);
    await settleItems(tx, { queue: 'queued_user', userId: fromId }, 'removed');
    await moveReferences(tx, pair);
    await moveRows(tx, pair);
    await moveMemberSettings(tx, fromId, intoId);
    await mergeProfiles(site, tx, pair);
    await mergeVotes(site, tx, pair);
    const detail = `${from.username} → ${into.username}`;
    for (const { id: userId, username: label } of [from, into])
      await audit(site, tx, admin.id, userId === fromId ? 'users.merged' : 'users.merged_into', {
        userId,
        label,
        detail,
      });
  });
}
