import type { ObjectRef } from '@askloom/sdk/contract';
import { sql, type Tx } from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import type { Member } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import { ensureMay } from '../../2-members/reputation';
import { type Vote, votes } from './model';
import { lockTarget, type Target } from './targets';

export interface Tally {
  up: number;
  down: number;
  own: Vote;
}

export async function changeVote(
  site: Site,
  tx: Tx,
  voterId: number,
  target: Target,
  from: Vote,
  to: Vote,
): Promise<void> {
  const key = { objectType: target.type, objectId: target.id, userId: voterId };
  if (from !== 0) await tx.delete(votes, key);
  if (to !== 0) await tx.insert(votes, { ...key, value: to, createdAt: site.clock() });
  await target.apply(voterId, from, to);
}

/** Cancelling takes back only a vote in that direction, and needs no reputation. */
export function castVote(
  site: Site,
  voter: Member,
  ref: ObjectRef,
  direction: 1 | -1,
  cancel: boolean,
): Promise<Tally> {
  return site.db.write(async (tx) => {
    const target = await lockTarget(site, tx, voter, ref);
    if (!target) throw new Refusal('error.object.not_found');
    if (target.type === 'comment' && direction === -1) throw new Refusal('error.comment.cannot_vote_down');
    if (target.authorId === voter.id) throw new Refusal('error.object.disallow_vote_your_self');
    if (!cancel)
      ensureMay(
        site,
        voter,
        `${target.type}.vote_${direction === 1 ? 'up' : 'down'}`,
        'error.rank.no_enough_rank_to_operate',
      );

    const standing = await tx.find(votes, { objectType: target.type, objectId: target.id, userId: voter.id });
    const from = (standing?.value ?? 0) as Vote;
    const to = !cancel ? direction : from === direction ? 0 : from;
    if (to !== from) await changeVote(site, tx, voter.id, target, from, to);

    const count = (value: Vote): Promise<number> =>
      tx.count(votes, sql`object_type = ${target.type} AND object_id = ${target.id} AND value = ${value}`);
    const [base = 0] = await tx.values(sql`SELECT base_score FROM posts WHERE id = ${target.id}`);
    return { up: (await count(1)) + Math.max(base, 0), down: (await count(-1)) + Math.max(-base, 0), own: to };
  });
}
