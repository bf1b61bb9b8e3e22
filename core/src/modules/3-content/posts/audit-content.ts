import type { ObjectRef, Role } from '@askloom/sdk/contract';
import { type Sql, sql, type Tx } from '../../../kernel/database';
import { audit, type AuditAction } from '../../1-base/audit';
import type { Site } from '../../1-base/site';

/** Whose a post is, and the title of its thread. */
const aboutPost = (id: number): Sql =>
  sql`SELECT coalesce(comments.author_id, answers.author_id, questions.author_id) AS user_id, title AS label
    FROM posts LEFT JOIN comments ON comments.id = posts.id LEFT JOIN answers ON answers.id = posts.id
    JOIN questions ON questions.id = coalesce(comments.question_id, answers.question_id, posts.id) WHERE posts.id = ${id}`;

/** What anyone may do to their own post is no moderation when staff do it to theirs. */
const AUTHORS_RIGHTS = ['edited', 'rollback', 'deleted'];

export async function auditPost(
  site: Site,
  tx: Tx,
  actorId: number,
  action: AuditAction,
  postId: number,
  detail?: string,
): Promise<void> {
  const [about] = await tx.query<{ userId: number; label: string }>(aboutPost(postId));
  if (about?.userId === actorId && AUTHORS_RIGHTS.some((deed) => action === `posts.${deed}`)) return;
  await audit(site, tx, actorId, action, { ...about, postId, detail });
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

/** Logs a deed on a post or a tag, if it is staff who did it. */
export async function auditIfStaff(
  site: Site,
  tx: Tx,
  actorId: number,
  deed: string,
  { type, id }: ObjectRef,
  detail?: string,
): Promise<void> {
  const [role] = await tx.values<Role>(sql`SELECT role FROM users WHERE id = ${actorId}`);
  if (role === 'user') return;
  await (type === 'tag'
    ? auditTag(site, tx, actorId, `tags.${deed}`, id, detail)
    : auditPost(site, tx, actorId, `posts.${deed}`, id, detail));
}
