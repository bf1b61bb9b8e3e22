import { column, defineTable, keyed, type Reader, sql, type Sql, type Tx } from '../../../kernel/database';
import type { Site } from '../../1-base/site';
import { type Access, readableAnswers } from '../access';
import { answers } from '../answers/model';
import { linkedPosts } from '../posts';
import { type Question, questions } from './model';

/** Rows stay while either end is hidden. Whether a link is live is decided when it is read. */
export const links = defineTable('question_links', {
  /** The source itself, or one of its answers. */
  postId: column.integer,
  sourceId: column.integer,
  targetId: column.integer,
  /** It comes from closing the source, and not from its text. */
  asDuplicate: column.flag,
});

interface Place {
  postId: number;
  sourceId: number;
  asDuplicate?: boolean;
}

/** Stores the links in a new text. Returns the questions that it points at. */
export async function addLinks(site: Site, tx: Tx, place: Place, text: string): Promise<Set<number>> {
  const targets = new Set((await linkedPosts(site, tx, text)).map(({ question }) => question.id));
  for (const targetId of targets) {
    if (targetId !== place.sourceId) await tx.insert(links, { targetId, ...place });
  }
  return targets;
}

/** The same, in place of those that were there. */
export async function replaceLinks(site: Site, tx: Tx, place: Place, text: string): Promise<Set<number>> {
  await tx.delete(links, { postId: place.postId, asDuplicate: place.asDuplicate ?? false });
  return addLinks(site, tx, place, text);
}

/** The question that a closed one repeats, whoever may see it. */
export async function originalOf(db: Reader, { id, status }: Question): Promise<Question | undefined> {
  const link = status === 'closed' ? await db.find(links, { postId: id, asDuplicate: true }) : undefined;
  return link && db.find(questions, { id: link.targetId });
}

/** A condition on `questions`: it links to the target, or a published answer of it does. */
export function linkingTo(access: Access, targetId: number): Sql {
  return sql`questions.id IN (SELECT source_id FROM question_links LEFT JOIN answers ON answers.id = post_id
    WHERE target_id = ${targetId} AND (answers.id IS NULL OR ${readableAnswers(access, 'published')}))`;
}

/** The ids of those questions, read so that an answer elsewhere on the site does not invalidate them. */
export async function idsLinkingTo(db: Reader, access: Access, targetId: number): Promise<number[]> {
  const found = await db.select(links, sql`WHERE ${keyed(links, 'targetId', [targetId])}`);
  const own = found.filter(({ postId, sourceId }) => postId === sourceId).map(({ sourceId }) => sourceId);
  const answerIds = found.filter(({ postId, sourceId }) => postId !== sourceId).map(({ postId }) => postId);
  if (answerIds.length === 0) return own;
  const published = sql`${keyed(answers, 'id', answerIds)} AND ${readableAnswers(access, 'published')}`;
  return [...own, ...(await db.values(sql`SELECT question_id FROM answers WHERE ${published}`))];
}
