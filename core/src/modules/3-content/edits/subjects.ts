// Questions, answers and tags, as the one kind of thing that has revisions.
import { MAX_KEY, type ObjectRef } from '@askloom/sdk/contract';
import { allOf, loaded, type Reader, sql, type Tx } from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import type { Site } from '../../1-base/site';
import { type Body, loadTexts } from '../../1-base/texts';
import { type Access, postInSpaces, tagInSpaces } from '../access';
import { reviseAnswer } from '../answers';
import { snapshotOfFields, type Values, valuesOf } from '../fields';
import {
  lockPost,
  openPost,
  type PostRef,
  refAmong,
  type Revision,
  revisions,
  type Snapshot,
  snapshotWith,
  type ThreadPost,
  tookEffect,
} from '../posts';
import { reviseQuestion } from '../questions';
import { findTag, loadQuestionTags, lockTag, readableTag, reviseTag, type Tag, type TagSubject } from '../tags';

export type Subject = ThreadPost | TagSubject;

function threadPostRef(ref?: ObjectRef): PostRef<ThreadPost['type']> {
  const post = refAmong(ref, 'question', 'answer');
  if (!post) throw new Refusal(`error.${ref?.type ?? 'object'}.not_found`);
  return post;
}

export async function openSubject(db: Reader, access: Access, ref?: ObjectRef): Promise<Subject> {
  return ref?.type === 'tag'
    ? readableTag(access, await findTag(db, access, ref.id))
    : openPost(db, access, threadPostRef(ref));
}

export async function lockSubject(tx: Tx, access: Access, ref: ObjectRef): Promise<Subject> {
  return ref.type === 'tag'
    ? readableTag(access, await lockTag(tx, access, ref.id))
    : lockPost(tx, access, threadPostRef(ref));
}

export const refOf = ({ subjectType: type, subjectId: id }: Revision): Pick<Subject, 'type' | 'id'> => ({ type, id });

/** One in a space that the viewer may not read counts as none. */
export async function findRevision(db: Reader, access: Access, id: number): Promise<Revision> {
  const subjectId = sql`revisions.subject_id`;
  const isKnown = sql`CASE subject_type WHEN 'tag' THEN ${allOf(tagInSpaces(access, subjectId))} ELSE ${allOf(postInSpaces(access, subjectId))} END`;
  const [revision] = await db.select(revisions, sql`WHERE id = ${Math.min(id, MAX_KEY)} AND ${isKnown}`);
  if (!revision) throw new Refusal('error.object.not_found');
  return revision;
}

/** A revision is as visible as its subject, once it has taken effect. */
export async function openRevision(db: Reader, access: Access, id: number): Promise<Revision> {
  const revision = await findRevision(db, access, id);
  if (!tookEffect(revision)) throw new Refusal('error.object.not_found');
  await openSubject(db, access, refOf(revision));
  return revision;
}

/** What a subject holds now. */
export interface SubjectState {
  snapshot: Snapshot;
  /** A tag that was never described has none. */
  body?: Body;
  tags: Tag[];
  values: Values;
}

export async function readSubject(site: Site, db: Reader, subject: Subject): Promise<SubjectState> {
  const postId = (subject.type === 'tag' ? subject.row.descriptionId : subject.id) ?? 0;
  const body = (await loadTexts(db, [postId])).get(postId);
  const tags = subject.type === 'question' ? loaded(await loadQuestionTags(db, [subject.id]), subject.id) : [];
  const names = {
    ...(subject.type === 'question' && { title: subject.row.title }),
    ...(subject.type === 'tag' && { title: subject.row.name, slug: subject.row.slug }),
  };
  const values = await valuesOf(site, db, subject);
  const fields = snapshotOfFields(site, subject.type, values);
  return { snapshot: snapshotWith({ ...names, tags, markdown: body?.markdown, fields }), body, tags, values };
}

export function reviseSubject(
  site: Site,
  tx: Tx,
  subject: Subject,
  editorId: number,
  snapshot: Snapshot,
  body: Body,
): Promise<void> {
  switch (subject.type) {
    case 'question':
      return reviseQuestion(site, tx, subject.row, editorId, snapshot, body);
    case 'answer':
      return reviseAnswer(site, tx, subject, editorId, body);
    case 'tag':
      return reviseTag(site, tx, subject.row, editorId, snapshot, body);
  }
}
