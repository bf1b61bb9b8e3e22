// Where a member's key is part of a text, and not a column.
import { contains, sql, raw, type Tx } from '../../../kernel/database';
import { editorsOf, type Question, questions } from '../../3-content/questions';
import type { Pair } from './pair';

/** The texts stay as they were typed. `member.merged` has their HTML made again. */
async function moveMentions(tx: Tx, { from, into }: Pair): Promise<void> {
  const [before, after] = [`:${from.id} `, `:${into.id} `];
  const holders = {
    posts: sql`id IN (SELECT post_id FROM mentions WHERE user_id = ${from.id})`,
    revisions: sql`mentions || ' ' ${contains(before)}`,
  };
  for (const [table, condition] of Object.entries(holders))
    await tx.query(
      sql`UPDATE ${raw(table)} SET mentions = rtrim(replace(mentions || ' ', ${before}, ${after})) WHERE ${condition}`,
    );
}

async function moveEditors(tx: Tx, { from, into }: Pair): Promise<void> {
  const articles = await tx.query<Pick<Question, 'id' | 'authorId' | 'namedEditors'>>(
    sql`SELECT id, author_id, named_editors FROM questions
      WHERE named_editors ${contains(String(from.id))} OR named_editors IS NOT NULL AND author_id = ${from.id}`,
  );
  const keptOf = (id: number): number => (id === from.id ? into.id : id);
  for (const article of articles) {
    const editors = editorsOf(article);
    const userIds = [...new Set(editors.userIds.map(keptOf))].filter((id) => id !== keptOf(article.authorId));
    await tx.update(questions, { id: article.id }, { namedEditors: JSON.stringify({ ...editors, userIds }) });
  }
}

/** Comes before the rows are moved, since it finds its texts by them. */
export async function moveReferences(tx: Tx, pair: Pair): Promise<void> {
  await moveMentions(tx, pair);
  await moveEditors(tx, pair);
}
