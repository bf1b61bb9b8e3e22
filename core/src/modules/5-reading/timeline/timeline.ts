import { longId, postId, type TimelineEvent } from '@askloom/sdk/contract';
import { unixSeconds } from '../../../kernel/clock';
import { allOf, loaded, sql } from '../../../kernel/database';
import { escapeHtml } from '../../../kernel/html';
import type { Member } from '../../../kernel/http';
import type { Translate } from '../../../kernel/languages';
import type { Site } from '../../1-base/site';
import { loadTexts } from '../../1-base/texts';
import { loadPeople, presentUser } from '../../2-members/accounts';
import { loadAnswers } from '../../3-content/answers';
import type { Subject } from '../../3-content/edits';
import { activities, type Activity, mayOpen, presentMotive } from '../../3-content/posts';

const WITHHELD: TimelineEvent['user_info'] = {
  id: '',
  username: 'N/A',
  display_name: 'N/A',
  rank: 0,
  status: 'normal',
  avatar: '',
  website: '',
  location: '',
};

/** A subject's own rows and, for a question, those of the answers that the viewer may see. */
async function readActivities({ db }: Site, viewer: Member, subject: Subject, withVotes: boolean): Promise<Activity[]> {
  const own = sql`subject_type = ${subject.type} AND subject_id = ${subject.id}`;
  const condition = allOf(
    subject.type === 'question' ? sql`(${own}) OR question_id = ${subject.id}` : own,
    !withVotes && sql`kind NOT IN ('upvote', 'downvote')`,
    sql`NOT EXISTS (SELECT 1 FROM comments WHERE comments.id = comment_id AND status = 'deleted')`,
  );
  const rows = await db.select(activities, sql`WHERE ${condition} ORDER BY id DESC`);
  const answers = await loadAnswers(
    db,
    rows.filter(({ subjectType }) => subjectType === 'answer').map(({ subjectId }) => subjectId),
  );
  return rows.filter((row) => row.subjectType !== 'answer' || mayOpen(viewer, loaded(answers, row.subjectId)));
}

export async function viewTimeline(
  site: Site,
  { viewer, t }: { viewer: Member; t: Translate },
  subject: Subject,
  withVotes: boolean,
): Promise<TimelineEvent[]> {
  const rows = await readActivities(site, viewer, subject, withVotes);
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
  const noteOf = ({ commentId, motive, note }: Activity): string =>
    commentId
      ? loaded(comments, commentId).html
      : escapeHtml([motive && presentMotive(motive, t).name, note].filter(Boolean).join(': '));

  return rows.map((row) => ({
    activity_id: String(row.id),
    activity_type: row.kind,
    // An answer's revisions belong to its own timeline.
    revision_id: String((row.subjectType === subject.type && row.revisionId) || 0),
    ...objectOf(row),
    comment: noteOf(row),
    created_at: unixSeconds(row.createdAt),
    cancelled: row.cancelledAt !== null,
    cancelled_at: unixSeconds(row.cancelledAt),
    user_info:
      row.kind === 'downvote' && viewer.role !== 'admin' ? WITHHELD : presentUser(site, loaded(people, row.actorId)),
  }));
}
