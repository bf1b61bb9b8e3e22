// A tag's name can give a secret away, so it is known only in the spaces where it has been used.
import {
  insertAll,
  isIn,
  type Reader,
  sql,
  type Sql,
  tableOfTuples,
  type Tx,
  unindexed,
} from '../../../kernel/database';
import { type Access, countedQuestion, reachesAll } from '../access';
import { type Tag, tags as tagRows, tagSpaces } from './model';

/** What a row of `tag_spaces` should have as its count of questions. */
export const LISTED_UNDER_TAG_IN_SPACE = sql`SELECT count(DISTINCT question_id) FROM tags AS kin
  JOIN question_tags ON question_tags.tag_id = kin.id JOIN questions ON questions.id = question_id
  WHERE (kin.id = tag_spaces.tag_id OR kin.main_tag_id = tag_spaces.tag_id)
    AND questions.space_id = tag_spaces.space_id AND ${countedQuestion}`;

/** A query for the rows that `tag_spaces` lacks, of tags that meet a condition. A synonym's use is its main tag's too. */
export const missingTagSpaces = (condition = sql`true`): Sql =>
  sql`SELECT DISTINCT tags.id AS tag_id, questions.space_id FROM tags
    JOIN tags AS kin ON kin.id = tags.id OR kin.main_tag_id = tags.id
    JOIN question_tags ON question_tags.tag_id = kin.id JOIN questions ON questions.id = question_id
    WHERE ${condition} AND NOT EXISTS (SELECT 1 FROM tag_spaces WHERE tag_spaces.tag_id = tags.id AND tag_spaces.space_id = questions.space_id)`;

export async function addMissingTagSpaces(tx: Tx, condition?: Sql): Promise<void> {
  await tx.query(sql`INSERT INTO tag_spaces (tag_id, space_id) ${missingTagSpaces(condition)} ON CONFLICT DO NOTHING`);
}

const withMains = (tags: Pick<Tag, 'id' | 'mainTagId'>[]): number[] =>
  [...new Set(tags.flatMap(({ id, mainTagId }) => [id, mainTagId ?? id]))].sort((a, b) => a - b);

/** Makes these tags known in a space, before any question there is counted under them. */
export async function introduceTags(tx: Tx, tags: Pick<Tag, 'id' | 'mainTagId'>[], spaceId: number): Promise<void> {
  const rows = withMains(tags).map((tagId) => ({ tagId, spaceId }));
  await insertAll(tx, tagSpaces, rows, { skipDuplicates: true });
}

/** After a question has left a space: those of its tags that no other question there has are no longer known there. */
export async function withdrawTags(tx: Tx, tags: Pick<Tag, 'id' | 'mainTagId'>[], spaceId: number): Promise<void> {
  await tx.query(
    sql`DELETE FROM tag_spaces WHERE space_id = ${spaceId} AND tag_id ${isIn(withMains(tags))} AND NOT EXISTS (
      SELECT 1 FROM tags AS kin JOIN question_tags ON question_tags.tag_id = kin.id JOIN questions ON questions.id = question_id
      WHERE (kin.id = tag_spaces.tag_id OR kin.main_tag_id = tag_spaces.tag_id) AND questions.space_id = ${spaceId})`,
  );
}

/** A new synonym is known wherever its main tag is. */
export async function shareSpaces(tx: Tx, main: Tag, synonymId: number): Promise<void> {
  await tx.query(
    sql`INSERT INTO tag_spaces (tag_id, space_id) SELECT CAST(${synonymId} AS INTEGER), space_id FROM tag_spaces
      WHERE tag_id = ${main.id} ON CONFLICT DO NOTHING`,
  );
  await tx.update(tagRows, { id: synonymId }, { siteWide: main.siteWide || main.recommended || main.reserved });
}

export async function countInSpace(tx: Tx, tagId: number, spaceId: number, change: number): Promise<void> {
  await tx.query(
    sql`INSERT INTO tag_spaces (tag_id, space_id, question_count) VALUES (${tagId}, ${spaceId}, ${change})
      ON CONFLICT (tag_id, space_id) DO UPDATE SET question_count = tag_spaces.question_count + excluded.question_count`,
  );
}

/** The same for many pairs of a tag and a space, each once. */
export async function countInSpaces(tx: Tx, changes: { id: number; spaceId: number; listed: number }[]): Promise<void> {
  const triples = changes.map(({ id, spaceId, listed }) => [id, spaceId, listed]);
  await tx.query(
    sql`INSERT INTO tag_spaces (tag_id, space_id, question_count) SELECT * FROM ${tableOfTuples(triples, 3)} AS given WHERE true
      ON CONFLICT (tag_id, space_id) DO UPDATE SET question_count = tag_spaces.question_count + excluded.question_count`,
  );
}

/** A query for each tag's listed questions in the viewer's spaces, as `tag_id` and `listed`. */
export const countsInSpaces = ({ spaces }: Access, only = sql`true`): Sql =>
  sql`SELECT tag_id, sum(question_count) AS listed FROM tag_spaces
    WHERE ${only} AND ${unindexed('space_id')} ${isIn(spaces.idsAt.read)} GROUP BY tag_id`;

/** Copies of these tags that count only the questions which the viewer may read. */
export async function countedFor(db: Reader, access: Access, tags: Tag[]): Promise<Tag[]> {
  if (reachesAll(access) || tags.length === 0) return tags;
  const counts = await db.query<{ tagId: number; listed: number }>(
    countsInSpaces(access, sql`tag_id ${isIn(tags.map(({ id }) => id))}`),
  );
  const byTag = new Map(counts.map(({ tagId, listed }) => [tagId, listed]));
  return tags.map((tag) => ({ ...tag, questionCount: byTag.get(tag.id) ?? 0 }));
}
