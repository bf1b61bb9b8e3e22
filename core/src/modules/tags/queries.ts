import { tagSlugOf, type TagOrder } from '@askloom/sdk/contract';
import { contains, isIn, loaded, pageClause, sql, startsWith } from '../../kernel/database';
import type { PageRange, Reader, Sql } from '../../kernel/database';
import { questionTags, tags, type Tag } from './model';

const SUGGESTIONS = 10;

const ORDERS: Record<TagOrder, Sql> = {
  popular: sql`question_count DESC, id`,
  name: sql`slug`,
  newest: sql`id DESC`,
};

export function findTag(db: Reader, id: number): Promise<Tag | undefined> {
  return db.find(tags, { id });
}

export function findTagBySlug(db: Reader, typed: string): Promise<Tag | undefined> {
  return db.find(tags, { slug: tagSlugOf(typed) });
}

export function loadTags(db: Reader, ids: number[]): Promise<Tag[]> {
  return db.select(tags, sql`WHERE id ${isIn(ids)} ORDER BY slug`);
}

/** Each question's tags: recommended ones first, then reserved ones, then the newest. */
export async function loadQuestionTags(db: Reader, questionIds: number[]): Promise<Map<number, Tag[]>> {
  const links = await db.select(questionTags, sql`WHERE question_id ${isIn(questionIds)}`);
  const found = await db.byIds(tags, [...new Set(links.map(({ tagId }) => tagId))]);

  const byQuestion = new Map<number, Tag[]>(questionIds.map((id) => [id, []]));
  for (const { questionId, tagId } of links) loaded(byQuestion, questionId).push(loaded(found, tagId));
  for (const list of byQuestion.values()) {
    list.sort(
      (a, b) => Number(b.recommended) - Number(a.recommended) || Number(b.reserved) - Number(a.reserved) || b.id - a.id,
    );
  }
  return byQuestion;
}

/** A condition on `questions`. No question has an unknown tag. */
export function taggedWith(typed: string): Sql {
  return sql`questions.id IN (SELECT question_id FROM question_tags JOIN tags ON tags.id = tag_id WHERE tags.slug = ${tagSlugOf(typed)})`;
}

export async function listTags(
  db: Reader,
  filter: string,
  order: TagOrder,
  range: PageRange,
): Promise<{ count: number; tags: Tag[] }> {
  const text = filter.trim().toLowerCase();
  const condition = sql`slug ${contains(tagSlugOf(text))} OR name_key ${contains(text)}`;
  return {
    count: await db.count(tags, condition),
    tags: await db.select(tags, sql`WHERE ${condition} ORDER BY ${ORDERS[order]} ${pageClause(range)}`),
  };
}

export function suggestTags(db: Reader, typed: string): Promise<Tag[]> {
  const text = typed.trim().toLowerCase();
  if (text === '') return db.select(tags, sql`WHERE recommended ORDER BY slug`);
  return db.select(
    tags,
    sql`WHERE slug ${startsWith(tagSlugOf(text))} OR name_key ${startsWith(text)}
        ORDER BY recommended DESC, reserved DESC, slug LIMIT ${SUGGESTIONS}`,
  );
}

/** The tags that an admin has made recommended or reserved. */
export function listMarkedTags(db: Reader): Promise<Tag[]> {
  return db.select(tags, sql`WHERE recommended OR reserved ORDER BY slug`);
}
