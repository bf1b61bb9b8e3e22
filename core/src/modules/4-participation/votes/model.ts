import type { VoteStatus } from '@askloom/sdk/contract';
import {
  allOf,
  column,
  defineTable,
  isIn,
  type Page,
  type PageRange,
  type Reader,
  type RowOf,
  sql,
} from '../../../kernel/database';
import type { Viewer } from '../../../kernel/http';
import { type MemberAccess, postInSpaces } from '../../3-content/access';

type Votable = 'question' | 'answer' | 'comment';

/** Up, none or down. */
export type Vote = 1 | 0 | -1;

export const votes = defineTable('votes', {
  objectType: column.word<Votable>(),
  objectId: column.integer,
  userId: column.integer,
  value: column.integer,
  createdAt: column.time,
});

/** The viewer's votes on those of the objects that they have voted on. */
export async function loadVotes(db: Reader, viewer: Viewer, type: Votable, ids: number[]): Promise<Map<number, Vote>> {
  if (!viewer || ids.length === 0) return new Map();
  const rows = await db.select(
    votes,
    sql`WHERE object_type = ${type} AND object_id ${isIn(ids)} AND user_id = ${viewer.id}`,
  );
  return new Map(rows.map(({ objectId, value }) => [objectId, value as Vote]));
}

export function listVotesBy(db: Reader, access: MemberAccess, range: PageRange): Promise<Page<RowOf<typeof votes>>> {
  return db.page(
    votes,
    allOf(sql`user_id = ${access.viewer.id} AND object_type <> 'comment'`, postInSpaces(access, sql`votes.object_id`)),
    sql`created_at DESC, object_id DESC`,
    range,
  );
}

export function voteStatusOf(vote: Vote = 0): VoteStatus {
  return ({ 1: 'vote_up', 0: '', [-1]: 'vote_down' } as const)[vote];
}
