import type { SubjectType } from '@askloom/sdk/contract';
import { allOf, type CacheDefinition, isIn, type Page, type Sql, sql } from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import { audit } from '../../1-base/audit';
import type { Site } from '../../1-base/site';
import { award, hasEarned } from '../../2-members/reputation';
import { can, ensureCan, type MemberAccess, postInSpaces, readablePosts, tagInSpaces } from '../access';
import { changesIn, everythingIn, snapshotOfFields, storeValues, valuesOf } from '../fields';
import {
  findSuggestion,
  isDeleted,
  joinMentions,
  mentionsOfSubject,
  POSTS_IN_THREADS,
  recordActivity,
  renderToSave,
  type Revision,
  revisions,
  settleSuggestion,
  snapshotWith,
} from '../posts';
import { currentTagsOf, lockTags } from '../tags';
import { checkEdit } from './check-edit';
import { findRevision, lockSubject, openSubject, readSubject, refOf, reviseSubject } from './subjects';

const TYPES: SubjectType[] = ['question', 'answer', 'tag'];

const COUNTS: CacheDefinition<number> = { max: 10_000 };

/** The suggestions that a member can decide on. Undefined for someone who may review none. */
function openTo(access: MemberAccess): Sql | undefined {
  const types = TYPES.filter((subjectType) => can(access, 'reviewEdit', { subjectType }));
  if (types.length === 0) return undefined;
  const subjectId = sql`revisions.subject_id`;
  const inReach = (type: SubjectType): Sql | undefined => {
    if (type === 'tag') return tagInSpaces(access, subjectId);
    const isEarned = hasEarned(access.privileges, access.viewer, `${type}.audit`);
    return postInSpaces(access, subjectId, isEarned ? 'answer' : 'moderate');
  };
  const published = sql`SELECT 1 FROM ${POSTS_IN_THREADS} WHERE posts.id = subject_id AND ${readablePosts(access)}`;
  // Without the `|| ''`, SQLite walks every revision of those types rather than the few that wait.
  return allOf(
    sql`status = 'waiting' AND author_id <> ${access.viewer.id} AND subject_type || '' ${isIn(types)}`,
    sql`subject_type = 'tag' OR EXISTS (${published})`,
    ...types.map((type) => sql`subject_type <> ${type} OR ${allOf(inReach(type))}`),
  );
}

/** One a page, oldest first. */
export function suggestionsFor(site: Site, access: MemberAccess, page: number): Promise<Page<Revision>> {
  return site.db.page(revisions, openTo(access) ?? sql`false`, sql`id`, { page, size: 1 });
}

export async function countSuggestions(site: Site, access: MemberAccess): Promise<number | undefined> {
  const condition = openTo(access);
  return (
    condition &&
    (await site.db.cached(COUNTS, `${access.viewer.id} ${access.spaces.serial}`, () =>
      site.db.count(revisions, condition),
    ))
  );
}

/** A guard may be newer than the suggestion. Only a refusal counts, since the reviewer approves what they have read. */
async function ensureStillAccepted(site: Site, access: MemberAccess, revision: Revision): Promise<void> {
  const subject = await openSubject(site.db, access, refOf(revision));
  const { title, slug, markdown, summary } = revision;
  const tags = await currentTagsOf(site.db, revision);
  const edit = { title, slug, markdown, summary, tags, restoredFields: changesIn(site, subject.type, revision.fields) };
  await checkEdit(site, access, subject, await readSubject(site, site.db, subject), edit);
}

/** An approved edit is made under its author's name. Of two who decide on one, the second is refused. */
export async function reviewEdit(
  site: Site,
  access: MemberAccess,
  revisionId: number,
  approved: boolean,
): Promise<void> {
  const revision = await findRevision(site.db, access, revisionId);
  const { authorId: editorId, summary: note } = revision;
  const reviewerId = access.viewer.id;
  ensureCan(access, 'reviewEdit', { subjectType: revision.subjectType });
  if (revision.status !== 'waiting') throw new Refusal('error.review.settled');
  ensureCan(access, 'reviewEdit', revision);
  if (approved) await ensureStillAccepted(site, access, revision);
  const mentions = joinMentions(revision.mentions, await mentionsOfSubject(site.db, refOf(revision)));
  // The uploads that it adds to a post were settled by the suggester's access, and must not go by the reviewer's.
  const earlier = revision.subjectType === 'tag' ? undefined : { markdown: revision.markdown, html: '', mentions };
  const body = approved ? await renderToSave(site, access, revision.markdown, { mentions, earlier }) : undefined;

  return site.db.write(async (tx) => {
    const subject = await lockSubject(tx, access, refOf(revision));
    if ((await findSuggestion(tx, subject))?.id !== revisionId) throw new Refusal('error.review.settled');
    if (subject.type !== 'tag') ensureCan(access, 'reviewEdit', { ...revision, spaceId: subject.question.spaceId });
    await settleSuggestion(site, tx, subject, body ? 'approved' : 'rejected', reviewerId);
    const about =
      subject.type === 'tag' ? { label: subject.row.slug } : { label: subject.question.title, postId: subject.id };
    await audit(site, tx, reviewerId, body ? 'review.edit_approved' : 'review.edit_rejected', {
      ...about,
      userId: editorId,
      detail: note,
    });
    if (!body) return;

    if (subject.type === 'tag' ? subject.row.deleted : isDeleted(subject))
      throw new Refusal('error.object.already_deleted');
    await lockTags(tx, 'shared');
    const tags = await currentTagsOf(tx, revision);
    await reviseSubject(site, tx, subject, editorId, snapshotWith({ ...revision, tags }), body);
    await storeValues(site, tx, subject, everythingIn(revision.fields));
    const fields = snapshotOfFields(site, subject.type, await valuesOf(site, tx, subject));
    await tx.update(revisions, { id: revisionId }, { fields });
    await recordActivity(site, tx, subject, { kind: 'edited', actorId: editorId, revisionId, note });
    const cause = subject.type === 'tag' ? { tagId: subject.id } : { postId: subject.id };
    await award(site, tx, { ...cause, userId: editorId, actorId: reviewerId, kind: 'edit_approved' });
  });
}
