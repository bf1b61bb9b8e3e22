import { longId, postId, type TimelineEvent } from '@askloom/sdk/contract';
import { unixSeconds } from '../../../kernel/clock';
import { allOf, loaded, sql, type Sql } from '../../../kernel/database';
import { escapeHtml } from '../../../kernel/html';
import type { Site } from '../../1-base/site';
import { loadTexts } from '../../1-base/texts';
import { loadPeople, presentUser } from '../../2-members/accounts';
import { type Access, mayRead, reaches, readableComments, type ViewContext } from '../../3-content/access';
import type { Subject } from '../../3-content/edits';
import { activities, type Activity, loadPosts, presentReason, readableNote } from '../../3-content/posts';

/** Of revisions, and apart from them of other events, so that votes and comments push no revision out. */
const MOST_EVENTS = 1000;

const WITHHELD: TimelineEvent['user_info'] = {
  id: '',
  username: 'N/A',
  display_name: 'N/A',
  rank: 0,
  status: 'normal',
  avatar: '',
  website: '',
  location: '',
  language: '',
};

/** A subject's own rows and, for a question, those of the answers that the viewer may see. */
async function readActivities({ db }: Site, access: Access, subject: Subject, withVotes: boolean): Promise<Activity[]> {
  const own = sql`subject_type = ${subject.type} AND subject_id = ${subject.id}`;
  const condition = allOf(
    subject.type === 'question' ? sql`(${own}) OR question_id = ${subject.id}` : own,
    !withVotes && sql`kind NOT IN ('upvote', 'downvote')`,
    sql`NOT EXISTS (SELECT 1 FROM comments WHERE comments.id = comment_id AND NOT ${readableComments})`,
  );
  const latest = (only: Sql): Promise<Activity[]> =>
    db.select(activities, sql`WHERE ${allOf(condition, only)} ORDER BY id DESC LIMIT ${MOST_EVENTS}`);
  const isRevision = sql`revision_id IS NOT NULL AND subject_type = ${subject.type}`;
  const rows = [...(await latest(isRevision)), ...(await latest(sql`NOT (${isRevision})`))].sort((a, b) => b.id - a.id);
  const answerIds = rows.filter(({ subjectType }) => subjectType === 'answer').map(({ subjectId }) => subjectId);
  const answers = await loadPosts(db, answerIds, 'answer');
  return rows.filter((row) => row.subjectType !== 'answer' || mayRead(access, loaded(answers, row.subjectId)));
}

export async function presentTimeline(
  site: Site,
  { access, t }: ViewContext,
  subject: Subject,
  withVotes: boolean,
): Promise<TimelineEvent[]> {
  const rows = await readActivities(site, access, subject, withVotes);
  for (const row of rows) if (row.motive) row.note = await readableNote(site, access, row.motive, row.note);
  const [people, comments] = await Promise.all([
    loadPeople(
      site.db,
      rows.map(({ actorId }) => actorId),
    ),
    loadTexts(
      site.db,
      rows.flatMap(({ commentId }) => commentId ?? []),
    ),
  ]);

  const objectOf = ({
    subjectType: type,
    subjectId: id,
    commentId,
  }: Activity): Pick<TimelineEvent, 'object_id' | 'object_type'> => {
    if (commentId) return { object_type: 'comment', object_id: longId('comment', commentId) };
    const { permalink } = site.settings.current.seo;
    return { object_type: type, object_id: type === 'tag' ? longId(type, id) : postId(permalink, type, id) };
  };
  const nameOf = (spaceId: number | null): string =>
    (reaches(access, spaceId ?? 0) && access.spaces.all.get(spaceId ?? 0)?.name) || t('space.another');
  const noteOf = ({ kind, commentId, motive: reason, note, fromSpaceId, toSpaceId }: Activity): string => {
    if (commentId) return loaded(comments, commentId).html;
    if (kind === 'moved') return escapeHtml(t('space.moved', { from: nameOf(fromSpaceId), to: nameOf(toSpaceId) }));
    return escapeHtml([reason && presentReason(reason, t).name, note].filter(Boolean).join(': '));
  };

  return rows.map((row) => ({
    activity_id: String(row.id),
    ...(row.kind === 'moved' ? { activity_type: 'edited', is_move: true } : { activity_type: row.kind }),
    // An answer's revisions belong to its own timeline.
    revision_id: String((row.subjectType === subject.type && row.revisionId) || 0),
    ...objectOf(row),
    comment: noteOf(row),
    created_at: unixSeconds(row.createdAt),
    cancelled: row.cancelledAt !== null,
    cancelled_at: unixSeconds(row.cancelledAt),
    user_info:
      row.kind === 'downvote' && access.viewer?.role !== 'admin'
        ? WITHHELD
        : presentUser(site, loaded(people, row.actorId)),
  }));
}
