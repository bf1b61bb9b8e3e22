import type { SubjectType } from '@askloom/sdk/contract';
import { allOf, type CacheDefinition, isIn, type Page, type Sql, sql } from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import type { Member } from '../../../kernel/http';
import { audit } from '../../1-base/audit';
import type { Site } from '../../1-base/site';
import { award, may } from '../../2-members/reputation';
import {
  findSuggestion,
  publishedAnswer,
  publishedQuestion,
  recordActivity,
  renderBody,
  type Revision,
  revisions,
  settleSuggestion,
} from '../posts';
import { findRevision, isDeleted, lockSubject, refOf, reviseSubject } from './subjects';

const TYPES: SubjectType[] = ['question', 'answer', 'tag'];

const COUNTS: CacheDefinition<number> = {
  tables: ['revisions', 'questions', 'answers', 'users', 'reputations'],
  max: 10_000,
};

/** The suggestions that a member can decide on. Undefined for someone who may review none. */
function openTo(site: Site, reviewer: Member): Sql | undefined {
  const types = TYPES.filter((type) => may(site, reviewer, `${type}.audit`));
  if (types.length === 0) return undefined;
  const published = sql`SELECT 1 FROM questions WHERE questions.id = subject_id AND ${publishedQuestion}
    UNION ALL SELECT 1 FROM answers JOIN questions ON questions.id = question_id
    WHERE answers.id = subject_id AND ${publishedAnswer} AND ${publishedQuestion}`;
  // Without the `|| ''`, SQLite walks every revision of those types rather than the few that wait.
  return allOf(
    sql`status = 'waiting' AND author_id <> ${reviewer.id} AND subject_type || '' ${isIn(types)}`,
    sql`subject_type = 'tag' OR EXISTS (${published})`,
  );
}

/** One a page, oldest first. */
export function suggestionsFor(site: Site, reviewer: Member, page: number): Promise<Page<Revision>> {
  return site.db.page(revisions, openTo(site, reviewer) ?? sql`false`, sql`id`, { page, size: 1 });
}

export async function countSuggestions(site: Site, reviewer: Member): Promise<number | undefined> {
  const condition = openTo(site, reviewer);
  return condition && (await site.db.cached(COUNTS, reviewer.id, () => site.db.count(revisions, condition)));
}

/** An approved edit is made under its author's name. Of two who decide on one, the second is refused. */
export async function reviewEdit(site: Site, reviewer: Member, revisionId: number, approved: boolean): Promise<void> {
  const revision = await findRevision(site.db, revisionId);
  const { authorId: editorId, summary: note } = revision;
  if (!may(site, reviewer, `${revision.subjectType}.audit`)) throw new Refusal('error.revision.no_permission');
  if (revision.status !== 'waiting') throw new Refusal('error.review.settled');
  if (editorId === reviewer.id)
    throw new Refusal('error.revision.no_permission', { message: { key: 'error.revision.own' } });
  const body = approved ? await renderBody(site, revision.markdown) : undefined;

  return site.db.write(async (tx) => {
    const subject = await lockSubject(tx, reviewer, refOf(revision));
    if ((await findSuggestion(tx, subject))?.id !== revisionId) throw new Refusal('error.review.settled');
    await settleSuggestion(tx, subject, body ? 'approved' : 'rejected');
    const about =
      subject.type === 'tag' ? { label: subject.row.slug } : { label: subject.question.title, postId: subject.id };
    await audit(site, tx, reviewer.id, body ? 'review.edit_approved' : 'review.edit_rejected', {
      ...about,
      userId: editorId,
      detail: note,
    });
    if (!body) return;

    if (isDeleted(subject)) throw new Refusal('error.object.already_deleted');
    await reviseSubject(site, tx, subject, editorId, revision, body);
    await recordActivity(site, tx, subject, { kind: 'edited', actorId: editorId, revisionId, note });
    const cause = subject.type === 'tag' ? { tagId: subject.id } : { postId: subject.id };
    await award(site, tx, { ...cause, userId: editorId, actorId: reviewer.id, kind: 'edit_approved' });
  });
}
