import { isIn, sql, type Tx } from '../../../kernel/database';

/** Nobody follows a synonym: whoever followed one of these tags' synonyms now follows the tag. */
export async function gatherFollowers(tx: Tx, mainIds: number[]): Promise<void> {
  const synonyms = sql`SELECT id FROM tags WHERE main_tag_id ${isIn(mainIds)}`;
  await tx.query(
    sql`INSERT INTO follows (user_id, object_type, object_id, created_at)
      SELECT user_id, 'tag', main_tag_id, min(follows.created_at) FROM follows JOIN tags ON tags.id = object_id
      WHERE object_type = 'tag' AND main_tag_id ${isIn(mainIds)} GROUP BY user_id, main_tag_id ON CONFLICT DO NOTHING`,
  );
  await tx.query(sql`DELETE FROM follows WHERE object_type = 'tag' AND object_id IN (${synonyms})`);
  await tx.query(
    sql`UPDATE tags SET follow_count = (SELECT count(*) FROM follows WHERE object_type = 'tag' AND object_id = tags.id)
      WHERE id ${isIn(mainIds)} OR id IN (${synonyms})`,
  );
}
