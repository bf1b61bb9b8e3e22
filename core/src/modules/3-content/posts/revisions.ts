import type { SubjectType } from '@askloom/sdk/contract';
import { column, defineTable, type Reader, type RowOf, sql, type Tx } from '../../../kernel/database';
import type { Site } from '../../1-base/site';
import { type NewActivity, recordActivity, type SubjectRef } from './activities';
import type { Mentions } from './mentions';
import type { editColumns } from './model';

export const revisions = defineTable('revisions', {
  id: column.generatedKey,
  subjectType: column.word<SubjectType>(),
  subjectId: column.integer,
  authorId: column.integer,
  /** A unique index allows one that is waiting for each subject. */
  status: column.word<'applied' | 'waiting' | 'approved' | 'rejected'>(),
  summary: column.text,
  createdAt: column.time,
  /** A question's title, or a tag's name. */
  title: column.text,
  /** A tag's. */
  slug: column.text,
  /** The ids of a question's tags, with spaces between. Unlike slugs, they outlast a renaming. */
  tags: column.text,
  markdown: column.text,
  /** As in `posts`. An imported one has none, and goes by its subject's. */
  mentions: column.nullable(column.text),
  /** The values of plugins' fields, as JSON. Null if no enabled plugin had any for its type of subject. */
  fields: column.nullable(column.text),
  /** Which plugin held this edit for review, and why. */
  heldFor: column.nullable(column.text),
});

export type Revision = RowOf<typeof revisions>;

/** All of a subject that an edit can change. What its type lacks is empty. */
export type Snapshot = Pick<Revision, 'title' | 'slug' | 'tags' | 'markdown' | 'fields'>;

export function snapshotWith(parts: Partial<Omit<Snapshot, 'tags'>> & { tags?: { id: number }[] }): Snapshot {
  const { title = '', slug = '', markdown = '', tags = [], fields = null } = parts;
  const ids = tags.map(({ id }) => id).sort((a, b) => a - b);
  return { title, slug, markdown, tags: ids.join(' '), fields };
}

export function tagIdsOf({ tags }: Pick<Snapshot, 'tags'>): number[] {
  return tags.split(' ').filter(Boolean).map(Number);
}

/** Whether it is part of its subject's history, rather than waiting or rejected. */
export function tookEffect({ status }: Revision): boolean {
  return status === 'applied' || status === 'approved';
}

function insertRevision(
  site: Site,
  tx: Tx,
  { type, id }: SubjectRef,
  revision: Snapshot & Pick<Revision, 'authorId' | 'summary' | 'status' | 'mentions'>,
): Promise<Revision> {
  return tx.insert(revisions, { ...revision, subjectType: type, subjectId: id, createdAt: site.clock() });
}

/** Whom the subject's present text mentions. */
export async function mentionsOfSubject(db: Reader, { type, id }: SubjectRef): Promise<Mentions> {
  const textId = type === 'tag' ? sql`(SELECT description_id FROM tags WHERE id = ${id})` : id;
  const [mentions = null] = await db.values<Mentions>(sql`SELECT mentions FROM posts WHERE id = ${textId}`);
  return mentions;
}

/** Keeps what a subject has just become, and puts that on its timeline. */
export async function recordRevision(
  site: Site,
  tx: Tx,
  subject: SubjectRef,
  snapshot: Snapshot,
  what: NewActivity,
): Promise<void> {
  const details = { authorId: what.actorId, summary: what.note ?? '', status: 'applied' as const };
  const mentions = /@|\/users\//.test(snapshot.markdown) ? await mentionsOfSubject(tx, subject) : null;
  const { id } = await insertRevision(site, tx, subject, { ...snapshot, ...details, mentions });
  await recordActivity(site, tx, subject, { ...what, revisionId: id });
}

export async function suggestRevision(
  site: Site,
  tx: Tx,
  subject: SubjectRef,
  suggestion: Snapshot & Pick<Revision, 'authorId' | 'summary' | 'mentions' | 'heldFor'>,
): Promise<void> {
  await insertRevision(site, tx, subject, { ...suggestion, status: 'waiting' });
}

export function findSuggestion(db: Reader, { type, id }: SubjectRef): Promise<Revision | undefined> {
  return db.find(revisions, { subjectType: type, subjectId: id, status: 'waiting' });
}

/** Ends the wait of a subject's suggested edit, if it has one, and announces that. */
export async function settleSuggestion(
  site: Site,
  tx: Tx,
  subject: SubjectRef,
  status: 'approved' | 'rejected',
  actorId: number,
): Promise<void> {
  const suggestion = await findSuggestion(tx, subject);
  if (!suggestion) return;
  await tx.update(revisions, { id: suggestion.id }, { status });
  const about = subject.type === 'tag' ? { tagId: subject.id } : { postId: subject.id };
  site.outbox.emit(tx, `suggestion.${status}`, { ...about, userId: suggestion.authorId, actorId });
}

/** The values of `editColumns` after one more edit. */
export function editedBy(
  site: Site,
  editorId: number,
  { version }: { version: number },
): Record<keyof typeof editColumns, number> {
  return { version: version + 1, editedAt: site.clock(), editorId };
}

export async function dropSuggestionsBy(tx: Tx, authorId: number): Promise<void> {
  await tx.update(revisions, { authorId, status: 'waiting' }, { status: 'rejected' });
}
