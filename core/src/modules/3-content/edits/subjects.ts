// Questions, answers and tags, as the one kind of thing that has revisions.
import { MAX_KEY, type ObjectRef } from '@askloom/sdk/contract';
import { loaded, type Reader, type Tx } from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import { isStaff, type Viewer } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import { type Body, loadTexts } from '../../1-base/texts';
import { findPost, isLive, lockPost, reviseAnswer, type ThreadPost } from '../answers';
import { type Revision, revisions, type Snapshot, snapshotWith, tookEffect } from '../posts';
import { reviseQuestion } from '../questions';
import { findTag, loadQuestionTags, lockTag, reviseTag, type Tag } from '../tags';

export type Subject = ThreadPost | { type: 'tag'; id: number; row: Tag };

function tagFor(viewer: Viewer, tag?: Tag): Subject | undefined {
  return tag && (!tag.deleted || isStaff(viewer)) ? { type: 'tag', id: tag.id, row: tag } : undefined;
}

function found(subject: Subject | undefined, ref?: ObjectRef): Subject {
  if (!subject) throw new Refusal(`error.${ref?.type ?? 'object'}.not_found`);
  return subject;
}

/** One that does not exist and one that the viewer may not see get the same refusal. */
export async function openSubject(db: Reader, viewer: Viewer, ref?: ObjectRef): Promise<Subject> {
  return found(ref?.type === 'tag' ? tagFor(viewer, await findTag(db, ref.id)) : await findPost(db, viewer, ref), ref);
}

export async function lockSubject(tx: Tx, viewer: Viewer, ref: ObjectRef): Promise<Subject> {
  return found(ref.type === 'tag' ? tagFor(viewer, await lockTag(tx, ref.id)) : await lockPost(tx, viewer, ref), ref);
}

export const refOf = ({ subjectType: type, subjectId: id }: Revision): ObjectRef => ({ type, id });

export async function findRevision(db: Reader, id: number): Promise<Revision> {
  const revision = id <= MAX_KEY ? await db.find(revisions, { id }) : undefined;
  if (!revision) throw new Refusal('error.object.not_found');
  return revision;
}

/** A revision is as visible as its subject, once it has taken effect. */
export async function openRevision(db: Reader, viewer: Viewer, id: number): Promise<Revision> {
  const revision = await findRevision(db, id);
  if (!tookEffect(revision)) throw new Refusal('error.object.not_found');
  await openSubject(db, viewer, refOf(revision));
  return revision;
}

export function isDeleted(subject: Subject): boolean {
  return subject.type === 'tag' ? subject.row.deleted : !isLive(subject);
}

/** What a subject holds now. A tag that was never described has no body. */
export async function readSubject(
  db: Reader,
  subject: Subject,
): Promise<{ snapshot: Snapshot; body?: Body; tags: Tag[] }> {
  const postId = (subject.type === 'tag' ? subject.row.descriptionId : subject.id) ?? 0;
  const body = (await loadTexts(db, [postId])).get(postId);
  const tags = subject.type === 'question' ? loaded(await loadQuestionTags(db, [subject.id]), subject.id) : [];
  const names = {
    ...(subject.type === 'question' && { title: subject.row.title }),
    ...(subject.type === 'tag' && { title: subject.row.name, slug: subject.row.slug }),
  };
  return { snapshot: snapshotWith({ ...names, tags, markdown: body?.markdown }), body, tags };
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
      return reviseAnswer(site, tx, { answer: subject.row, question: subject.question }, editorId, body);
    case 'tag':
      return reviseTag(site, tx, subject.row, editorId, snapshot, body);
  }
}
