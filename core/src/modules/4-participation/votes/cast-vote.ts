import { sql } from '../../../kernel/database';
import type { Site } from '../../1-base/site';
import { ensureCan, type MemberAccess } from '../../3-content/access';
import { lockPost, NO_SUCH_OBJECT, type PostRef } from '../../3-content/posts';
import { changeVote } from './change-vote';
import { type Vote, votes } from './model';

export interface Tally {
  up: number;
  down: number;
  own: Vote;
}

/** Cancelling takes back only a vote in that direction, and needs no reputation. */
export function castVote(
  site: Site,
  access: MemberAccess,
  ref: PostRef | undefined,
  direction: 1 | -1,
  cancel: boolean,
): Promise<Tally> {
  return site.db.write(async (tx) => {
    const voterId = access.viewer.id;
    const post = await lockPost(tx, access, ref, ref?.type === 'comment' ? {} : NO_SUCH_OBJECT);
    ensureCan(access, `${cancel ? 'cancelVote' : 'vote'}${direction === 1 ? 'Up' : 'Down'}`, post);

    const earlier = await tx.find(votes, { objectType: post.type, objectId: post.id, userId: voterId });
    const from = (earlier?.value ?? 0) as Vote;
    const to = !cancel ? direction : from === direction ? 0 : from;
    if (to !== from) await changeVote(site, tx, voterId, post, from, to);

    const count = (value: Vote): Promise<number> =>
      tx.count(votes, sql`object_type = ${post.type} AND object_id = ${post.id} AND value = ${value}`);
    const [base = 0] = await tx.values(sql`SELECT base_score FROM posts WHERE id = ${post.id}`);
    return { up: (await count(1)) + Math.max(base, 0), down: (await count(-1)) + Math.max(-base, 0), own: to };
  });
}
