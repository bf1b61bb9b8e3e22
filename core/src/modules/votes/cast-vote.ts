import type { ObjectRef } from '@askloom/sdk/contract';
import { sql, type Tx } from '../../kernel/database';
import { Refusal } from '../../kernel/errors';
import type { Member } from '../../kernel/http';
import { award, ensureMay, reverse } from '../reputation';
import type { Site } from '../site';
import { votes, type Vote } from './model';
import { lockTarget, type Target } from './targets';

export interface Tally {
  up: number;
  down: number;
  own: Vote;
}

/** Every transition is "undo the old vote, then make the new one", so no path earns more than another. */
export async function changeVote(
  site: Site,
  tx: Tx,
  voterId: number,
  target: Target,
  from: Vote,
  to: Vote,
): Promise<void> {
  const key = { objectType: target.type, objectId: target.id, userId: voterId };
  const cause = { postId: target.id, actorId: voterId };

  if (from !== 0) {
    await tx.delete(votes, key);
    await reverse(site, tx, { ...cause, kinds: ['voted_up', 'voted_down', 'voting_down'] });
  }
  if (to !== 0) {
    await tx.insert(votes, { ...key, value: to, createdAt: site.clock() });
    await award(site, tx, { ...cause, userId: target.authorId, kind: to === 1 ? 'voted_up' : 'voted_down' });
    if (to === -1 && target.type === 'answer')
      await award(site, tx, { ...cause, userId: voterId, kind: 'voting_down' });
  }
  await target.moveScore(to - from);
  await site.outbox.emit(tx, 'post.voted', { ...cause, vote: to });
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
    const target = await lockTarget(site, tx, ref);
    if (!target) throw new Refusal('error.object.not_found');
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
    return { up: await count(1), down: await count(-1), own: to };
  });
}
