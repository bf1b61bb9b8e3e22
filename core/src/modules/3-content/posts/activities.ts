import type { SubjectType, TimelineEvent } from '@askloom/sdk/contract';
import { allOf, column, defineTable, isIn, type RowOf, sql, type Tx } from '../../../kernel/database';
import type { Site } from '../../1-base/site';
import { auditIfModerator } from './audit-content';

/** The rows of timelines. Each is written in the transaction of what it records. */
export const activities = defineTable('activities', {
  id: column.generatedKey,
  subjectType: column.word<SubjectType>(),
  subjectId: column.integer,
  /** Set on those of an answer's rows that its question's timeline shows too. */
  questionId: column.nullable(column.integer),
  kind: column.word<TimelineEvent['activity_type'] | 'moved'>(),
  actorId: column.integer,
  revisionId: column.nullable(column.integer),
  commentId: column.nullable(column.integer),
  /** The reason for which a question was closed. */
  motive: column.nullable(column.integer),
  note: column.text,
  /** Of a move. Whether a reader is told their names is decided then. */
  fromSpaceId: column.nullable(column.integer),
  toSpaceId: column.nullable(column.integer),
  createdAt: column.time,
  cancelledAt: column.nullable(column.time),
});

export type Activity = RowOf<typeof activities>;

/** Whatever has a history. */
export interface SubjectRef {
  type: SubjectType;
  id: number;
}

export type NewActivity = Pick<Activity, 'kind' | 'actorId'> &
  Partial<Pick<Activity, 'questionId' | 'revisionId' | 'commentId' | 'motive' | 'note' | 'fromSpaceId' | 'toSpaceId'>>;

/** The rest is what members do all day, whatever their role. */
const MODERATING: Activity['kind'][] = [
  'edited',
  'rollback',
  'closed',
  'reopened',
  'deleted',
  'undeleted',
  'pin',
  'unpin',
  'hide',
  'show',
];

/** Every way of moderating content comes through here, and so is in the audit log. */
export async function recordActivity(site: Site, tx: Tx, { type, id }: SubjectRef, what: NewActivity): Promise<void> {
  await tx.insert(activities, { note: '', ...what, subjectType: type, subjectId: id, createdAt: site.clock() });
  if (MODERATING.includes(what.kind))
    await auditIfModerator(site, tx, what.actorId, what.kind, { type, id }, what.note);
}

/** What is undone stays on the timeline, with the time at which it was. */
export async function cancelActivities(
  site: Site,
  tx: Tx,
  { type, id }: SubjectRef,
  kinds: Activity['kind'][],
  actorId?: number,
): Promise<void> {
  const inEffect = allOf(
    sql`subject_type = ${type} AND subject_id = ${id} AND kind ${isIn(kinds)} AND cancelled_at IS NULL`,
    actorId !== undefined && sql`actor_id = ${actorId}`,
  );
  await tx.query(sql`UPDATE activities SET cancelled_at = ${site.clock()} WHERE ${inEffect}`);
}
