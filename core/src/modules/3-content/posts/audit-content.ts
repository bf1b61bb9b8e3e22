import type { ObjectRef } from '@askloom/sdk/contract';
import { loaded, sql, type Tx } from '../../../kernel/database';
import { audit, type AuditAction } from '../../1-base/audit';
import type { Site } from '../../1-base/site';
import { membersAt } from '../access';
import { loadPosts } from './load';

/** What anyone may do to their own post is no moderation when staff do it to theirs. */
const AUTHORS_RIGHTS: AuditAction[] = ['posts.edited', 'posts.rollback', 'posts.deleted'];

export async function auditPost(
  site: Site,
  tx: Tx,
  actorId: number,
  action: AuditAction,
  postId: number,
  detail?: string,
): Promise<void> {
  const { row, question } = loaded(await loadPosts(tx, [postId]), postId);
  if (row.authorId === actorId && AUTHORS_RIGHTS.includes(action)) return;
  await audit(site, tx, actorId, action, { userId: row.authorId, label: question.title, postId, detail });
}

export async function auditTag(
  site: Site,
  tx: Tx,
  actorId: number,
  action: AuditAction,
  id: number,
  detail?: string,
): Promise<void> {
  const [label] = await tx.values<string>(sql`SELECT slug FROM tags WHERE id = ${id}`);
  await audit(site, tx, actorId, action, { label, detail });
}

async function moderatesSpaceOf(tx: Tx, userId: number, postId: number): Promise<boolean> {
  const { spaceId } = loaded(await loadPosts(tx, [postId]), postId).question;
  return (
    (await tx.values(sql`SELECT id FROM users WHERE id = ${userId} AND ${membersAt(spaceId, 'moderate')}`)).length > 0
  );
}

/** Logs an action on a post or a tag, if it is staff who did it, a bot, or a moderator of the post's space. */
export async function auditIfModerator(
  site: Site,
  tx: Tx,
  actorId: number,
  action: string,
  { type, id }: ObjectRef,
  detail?: string,
): Promise<void> {
  const staffOrBot = sql`SELECT id FROM users WHERE id = ${actorId} AND (role <> 'user' OR bot_of IS NOT NULL)`;
  const isLogged = (await tx.values(staffOrBot)).length > 0;
  if (type === 'tag') return isLogged ? auditTag(site, tx, actorId, `tags.${action}`, id, detail) : undefined;
  if (isLogged || (await moderatesSpaceOf(tx, actorId, id)))
    await auditPost(site, tx, actorId, `posts.${action}`, id, detail);
}
