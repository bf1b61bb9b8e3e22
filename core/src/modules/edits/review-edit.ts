import type { SubjectType } from '@askloom/sdk/contract';
import { allOf, isIn, sql, type Page } from '../../kernel/database';
import { Refusal } from '../../kernel/errors';
import type { Member } from '../../kernel/http';
import { findSuggestion, publishedAnswer, publishedQuestion, recordActivity, renderBody } from '../posts';
import { revisions, settleSuggestion, type Revision } from '../posts';
import { award, may } from '../reputation';
import type { Site } from '../site';
import { findRevision, isDeleted, lockSubject, refOf, reviseSubject } from './subjects';

const TYPES: SubjectType[] = ['question', 'answer', 'tag'];

/** The suggestions that a member can decide on, one a page and oldest first. */
export function suggestionsFor(site: Site, reviewer: Member, page: number): Promise<Page<Revision>> {
  const types = TYPES.filter((type) => may(site, reviewer, `${type}.audit`));
  const published = sql`SELECT 1 FROM questions WHERE questions.id = subject_id AND ${publishedQuestion}
    UNION ALL SELECT 1 FROM answers JOIN questions ON questions.id = question_id
    WHERE answers.id = subject_id AND ${publishedAnswer} AND ${publishedQuestion}`;
  const condition = allOf(
    sql`status = 'waiting' AND author_id <> ${reviewer.id} AND subject_type ${isIn(types)}`,
    sql`subject_type = 'tag' OR EXISTS (${published})`,
  );
  return site.db.page(revisions, condition, sql`id`, { page, size: 1 });
}

/** An approved edit is made under its author's name. Returns false if someone else had already decided. */
export async function reviewEdit(
  site: Site,
  reviewer: Member,
  revisionId: number,
  approved: boolean,
): Promise<boolean> {
  const revision = await findRevision(site.db, revisionId);
  const { authorId: editorId, summary: note } = revision;
  if (!may(site, reviewer, `${revision.subjectType}.audit`)) throw new Refusal('error.revision.no_permission');
  if (revision.status !== 'waiting') return false;
  if (editorId === reviewer.id)
    throw new Refusal('error.revision.no_permission', { message: { key: 'error.revision.own' } });
  const body = approved ? await renderBody(site, revision.markdown) : undefined;

  return site.db.write(async (tx) => {
    const subject = await lockSubject(tx, reviewer, refOf(revision));
    if ((await findSuggestion(tx, subject))?.id !== revisionId) return false;
    await settleSuggestion(tx, subject, body ? 'approved' : 'rejected');
    if (!body) return true;

    if (isDeleted(subject)) throw new Refusal('error.object.already_deleted');
    await reviseSubject(site, tx, subject, editorId, revision, body);
    await recordActivity(site, tx, subject, { kind: 'edited', actorId: editorId, revisionId, note });
    const cause = subject.type === 'tag' ? { tagId: subject.id } : { postId: subject.id };
    await award(site, tx, { ...cause, userId: editorId, actorId: reviewer.id, kind: 'edit_approved' });
    return true;
  });
}
