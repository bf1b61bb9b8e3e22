import type { ObjectRef, Role } from '@askloom/sdk/contract';
import { loaded, sql, type Tx } from '../../../kernel/database';
import { audit, type AuditAction } from '../../1-base/audit';
import type { Site } from '../../1-base/site';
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

/** Logs an action on a post or a tag, if it is staff who did it. */
export async function auditIfStaff(
  site: Site,
  tx: Tx,
  actorId: number,
  action: string,
  { type, id }: ObjectRef,
  detail?: string,
): Promise<void> {
  const [role] = await tx.values<Role>(sql`SELECT role FROM users WHERE id = ${actorId}`);
  if (role === 'user') return;
  await (type === 'tag'
    ? auditTag(site, tx, actorId, `tags.${action}`, id, detail)
    : auditPost(site, tx, actorId, `posts.${action}`, id, detail));
}
