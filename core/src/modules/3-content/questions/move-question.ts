import { sql, type Tx } from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import type { Site } from '../../1-base/site';
import { type Access, can, ensureCan, type MemberAccess } from '../access';
import { announceThreads, auditPost, type QuestionPost, recordActivity, tagIdsOf } from '../posts';
import { holdSpace, reachesBeyond, requireSpace, type Space } from '../spaces';
import { introduceTags, loadTags, lockTags, type Tag, withdrawTags } from '../tags';
import { updateQuestion } from './update-question';

/** With those of its earlier and suggested revisions, which its readers can see too. */
async function everyTagOf(tx: Tx, id: number): Promise<Tag[]> {
  const present = await tx.values(sql`SELECT tag_id FROM question_tags WHERE question_id = ${id}`);
  const earlier = await tx.values<string>(
    sql`SELECT DISTINCT tags FROM revisions WHERE subject_type = 'question' AND subject_id = ${id}`,
  );
  return loadTags(tx, [...present, ...earlier.flatMap((tags) => tagIdsOf({ tags }))]);
}

/** Whether to offer a move: the viewer may, and has somewhere to move it to. */
export function canMove(access: Access, post: QuestionPost): boolean {
  const { all, idsAt } = access.spaces;
  const isTarget = (id: number): boolean => id !== post.row.spaceId && all.get(id)?.deleted === false;
  return idsAt.ask.some(isTarget) && can(access, 'move', post);
}

/** The answers, comments, revisions and uploads are in whichever space the question is, so they need no change. */
export async function moveQuestion(
  site: Site,
  tx: Tx,
  access: MemberAccess,
  post: QuestionPost,
  { slug, mayWiden }: { slug: string; mayWiden: boolean },
): Promise<void> {
  const { id, question } = post;
  const actorId = access.viewer.id;
  const source = access.spaces.all.get(question.spaceId) as Space;
  const target = requireSpace(access, slug);
  if (target === source) return;
  ensureCan(access, 'move', post);
  ensureCan(access, 'ask', target);
  if (!mayWiden && reachesBeyond(target, [...source.grants.keys()]))
    throw new Refusal('error.space.widens', { values: { from: source.name, to: target.name } });
  await holdSpace(tx, target);

  // Alone, or a question that is being asked with one of these tags could be missed.
  await lockTags(tx, 'alone');
  const tags = await everyTagOf(tx, id);
  await introduceTags(tx, tags, target.id);
  await updateQuestion(site, tx, question, { spaceId: target.id });
  await withdrawTags(tx, tags, source.id);

  await recordActivity(site, tx, post, { kind: 'moved', actorId, fromSpaceId: source.id, toSpaceId: target.id });
  await auditPost(site, tx, actorId, 'posts.moved', id, `${source.name} → ${target.name}`);
  site.outbox.emit(tx, 'question.moved', { postId: id, actorId });
  await announceThreads(site, tx, [id], !source.isRestricted && target.isRestricted);
}
