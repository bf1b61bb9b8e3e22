import { sql, type Tx } from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import type { Site } from '../../1-base/site';
import { ensureCan, type MemberAccess } from '../access';
import { answers } from '../answers';
import { announceThreads, auditPost, findSuggestion, type QuestionPost } from '../posts';
import { updateQuestion } from '../questions';

/** An answer that is held or deleted stands in the way too, since it could be published later. */
export async function convert(
  site: Site,
  tx: Tx,
  access: MemberAccess,
  post: QuestionPost,
  isArticle: boolean,
): Promise<void> {
  const { id, question } = post;
  const actorId = access.viewer.id;
  if (question.isArticle === isArticle) return;
  ensureCan(access, 'convert', post);
  if ((await tx.count(answers, sql`question_id = ${id}`)) > 0) throw new Refusal('error.article.cannot_convert');
  if (await findSuggestion(tx, post)) throw new Refusal('error.revision.review_underway');

  await updateQuestion(site, tx, question, { isArticle, namedEditors: null });
  await auditPost(site, tx, actorId, isArticle ? 'posts.made_article' : 'posts.made_question', id);
  site.outbox.emit(tx, 'question.converted', { postId: id, actorId });
  await announceThreads(site, tx, [id]);
}
