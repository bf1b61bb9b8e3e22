import { foldText } from '@askloom/sdk/contract';
import { column, defineTable, type Reader, type RowOf, type Sql, type Tx } from '../../../kernel/database';
import { editColumns } from '../posts/model';

export const tags = defineTable('tags', {
  id: column.generatedKey,
  slug: column.text,
  name: column.text,
  /** This and the next are folded, for searching. Two tags may share either. */
  nameKey: column.text,
  slugKey: column.nullable(column.text),
  /** A post. */
  descriptionId: column.nullable(column.integer),
  /** Set on a synonym. A main tag is never a synonym itself. */
  mainTagId: column.nullable(column.integer),
  /** Set on a synonym that gave its questions to its main tag. No question gets it again. */
  merged: column.flag,
  recommended: column.flag,
  reserved: column.flag,
  deleted: column.flag,
  /** Staff made it for the whole site, so everyone knows of it, wherever it is used. */
  siteWide: column.flag,
  /** The listed questions that have it or one of its synonyms, each once, in all spaces. */
  questionCount: column.counter,
  followCount: column.counter,
  createdAt: column.time,
  ...editColumns,
});

type TagRow = RowOf<typeof tags>;

export type Tag = TagRow & { main?: TagRow };

/** The columns that follow from a tag's slug and name. */
export function tagNames(slug: string, name: string): Pick<Tag, 'slug' | 'name' | 'slugKey' | 'nameKey'> {
  return { slug, name, slugKey: foldText(slug), nameKey: foldText(name) };
}

export const questionTags = defineTable('question_tags', { questionId: column.integer, tagId: column.integer });

/** The spaces in which a tag is known, with its count of questions in each. */
export const tagSpaces = defineTable('tag_spaces', {
  tagId: column.integer,
  spaceId: column.integer,
  questionCount: column.counter,
});

/** Every merge that was made. It outlasts whatever becomes of the two tags, as the revisions that name them do. */
export const tagMerges = defineTable('tag_merges', {
  id: column.generatedKey,
  sourceId: column.integer,
  targetId: column.integer,
  createdAt: column.time,
});

/** Tags with their main tags. `clauses` is whatever follows `FROM tags`. */
export async function selectTags(db: Reader, clauses: Sql): Promise<Tag[]> {
  const rows = await db.select(tags, clauses);
  const mains = await db.byIds(
    tags,
    rows.flatMap(({ mainTagId }) => mainTagId ?? []),
  );
  return rows.map((row) => Object.assign(row, { main: mains.get(row.mainTagId ?? 0) }));
}

/**
 * Whoever creates, renames, deletes or regroups tags holds this alone. Whoever tags or counts a
 * question shares it, so that no count is taken while what it counts is moving.
 */
export function lockTags(tx: Tx, mode: 'alone' | 'shared'): Promise<void> {
  return tx.lockName('tags', mode);
}

/** A tag in the shape that a `Post` has, for what treats the two alike. */
export interface TagSubject {
  type: 'tag';
  id: number;
  row: Tag;
}

export const tagSubject = (tag: Tag): TagSubject => ({ type: 'tag', id: tag.id, row: tag });
