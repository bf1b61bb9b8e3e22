import { deleteMemberSettings, queueErasure } from '../../../host';
import { raw, sql, type Tx } from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import type { Member } from '../../../kernel/http';
import { requestScrub } from '../../../kernel/scrub';
import { audit } from '../../1-base/audit';
import type { Site } from '../../1-base/site';
import { texts } from '../../1-base/texts';
import {
  activeUser,
  ensureBotIsIdle,
  ensureRecentLogin,
  eraseAccount,
  type User,
  users,
} from '../../2-members/accounts';
import { deleteUploads } from '../../2-members/uploads';
import { deleteUnshownUploads } from '../../3-content/posts';
import { inJson } from '../redaction';
import { ERASE_MENTIONS } from './erase-mentions';

/** Their rows go whole. Votes, reactions, reputation and badges stay, since scores and totals are made of them. */
const OWN_TABLES = [
  'bookmarks',
  'digests',
  'follows',
  'group_members',
  'group_requests',
  'invitations',
  'mail_choices',
  'notifications',
  'space_choices',
  'unsubscribe_codes',
];

async function eraseTies(tx: Tx, userId: number): Promise<void> {
  await tx.query(
    sql`UPDATE questions SET bookmark_count = bookmark_count - 1
      WHERE id IN (SELECT question_id FROM bookmarks WHERE user_id = ${userId})`,
  );
  for (const type of ['question', 'tag'])
    await tx.query(
      sql`UPDATE ${raw(type)}s SET follow_count = follow_count - 1
        WHERE id IN (SELECT object_id FROM follows WHERE user_id = ${userId} AND object_type = ${type})`,
    );
  for (const table of OWN_TABLES) await tx.query(sql`DELETE FROM ${raw(table)} WHERE user_id = ${userId}`);
  await tx.query(sql`DELETE FROM role_grants WHERE holder_type = 'member' AND holder_id = ${userId}`);
  await tx.query(sql`DELETE FROM field_values WHERE subject_type = 'member' AND subject_id = ${userId}`);
}

/** Their avatars go, and the files that no post shows. */
async function eraseBioAndFiles(site: Site, tx: Tx, { id, bioId }: User): Promise<void> {
  if (bioId !== null) {
    await tx.query(sql`DELETE FROM upload_uses WHERE post_id = ${bioId}`);
    await tx.query(sql`DELETE FROM mentions WHERE post_id = ${bioId}`);
    await tx.delete(texts, { id: bioId });
  }
  const paths = await tx.values<string>(sql`SELECT path FROM uploads WHERE user_id = ${id}`);
  const within = (folder: RegExp): string[] => paths.filter((path) => folder.test(path));
  await deleteUploads(site, tx, within(/^avatar\//));
  await deleteUnshownUploads(site, tx, within(/^(post|attachment)\//));
}

/** A plugin's notice to someone else has the name as one of its values, and in the sentence made from those. */
async function eraseFromNotices(tx: Tx, { username, displayName }: User, alias: string): Promise<void> {
  for (const name of new Set([displayName, username])) {
    const naming = await tx.query<{ id: number; message: string }>(
      sql`SELECT id, message FROM notifications WHERE message IS NOT NULL
        AND replace(message, ${`:${JSON.stringify(name)}`}, '') <> message`,
    );
    const rename = inJson((text) => text.replaceAll(name, alias));
    for (const { id, message } of naming)
      await tx.query(sql`UPDATE notifications SET message = ${rename(message)} WHERE id = ${id}`);
  }
}

/** The account must be locked. `actorId` is theirs if they asked for it. */
export async function eraseMember(site: Site, tx: Tx, actorId: number, user: User): Promise<void> {
  const { id: userId, username, emailKey } = user;
  await tx.liftTimeouts();
  // Accounts that were merged into theirs still have their names.
  for (const merged of await tx.select(users, sql`WHERE merged_into = ${userId}`))
    await eraseMember(site, tx, actorId, merged);
  for (const part of site.memberData.parts) await part.erase?.(tx, { id: userId, username, emailKey });
  const alias = await eraseAccount(site, tx, user);
  await eraseTies(tx, userId);
  await eraseBioAndFiles(site, tx, user);
  await eraseFromNotices(tx, user, alias);
  await deleteMemberSettings(tx, userId);
  await queueErasure(site.plugins, tx, { hook: 'privacy.eraseMember', input: { userId } });
  await site.jobs.enqueue(tx, ERASE_MENTIONS, { userId, afterId: 0 });
  await audit(site, tx, actorId, actorId === userId ? 'users.self_erased' : 'users.erased', { userId, label: alias });
  await requestScrub(site, tx);
}

/** Repeating it changes nothing. */
export async function eraseByAdmin(site: Site, admin: Member, userId: number): Promise<void> {
  if (userId === admin.id) throw new Refusal('error.user.operate_yourself');
  ensureRecentLogin(site, admin);
  await site.db.write(async (tx) => {
    const user = await tx.lock(users, { id: userId });
    if (!user) throw new Refusal('error.user.not_found');
    if (user.erased) return;
    if (user.status !== 'deleted') ensureBotIsIdle(site, user);
    await ensureNotLastAdmin(tx, user);
    await eraseMember(site, tx, admin.id, user);
  });
}

/** One who is about to leave as well does not count. */
export async function isLastAdminToStay(tx: Tx, { id, role }: User): Promise<boolean> {
  if (role !== 'admin') return false;
  await tx.lockName('roles');
  return (await tx.count(users, sql`role = 'admin' AND ${activeUser} AND deletes_at IS NULL AND id <> ${id}`)) === 0;
}

export async function ensureNotLastAdmin(tx: Tx, user: User): Promise<void> {
  if (await isLastAdminToStay(tx, user)) throw new Refusal('error.user.last_admin');
}
