// One person has one vote on a post, and earns nothing from their own. What breaks that rule after a merge is taken
// back by the usual commands, a batch at a time, so that every total is right at every moment.
import { join, sql, type Sql, type Tx } from '../../../kernel/database';
import { defineQueue } from '../../../kernel/jobs';
import type { Site } from '../../1-base/site';
import { isEarnedHere, listStanding, mergeLedgers, reverse } from '../../2-members/reputation';
import { lockAnyPost } from '../../3-content/posts';
import { changeVote, type Vote, votes } from '../../4-participation/votes';
import { moveColumn } from './move-rows';
import type { Pair } from './pair';

const BATCH_SIZE = 100;

interface Merged {
  fromId: number;
  intoId: number;
}

export const DROP_VOTES = defineQueue<Merged>('merged-votes');

const authorOf = (postId: Sql): Sql =>
  sql`coalesce(${join(
    [sql`questions`, sql`answers`, sql`comments`].map(
      (table) => sql`(SELECT author_id FROM ${table} WHERE id = ${postId})`,
    ),
    ', ',
  )})`;

/** A condition on `votes`, before and after the merge. Of two votes on one post, the kept account's stays. */
export function surplusVotes({ fromId, intoId }: Merged): Sql {
  const both = sql`(${fromId}, ${intoId})`;
  return sql`votes.user_id IN ${both} AND (${authorOf(sql`votes.object_id`)} IN ${both}
    OR votes.user_id = ${fromId} AND EXISTS (SELECT 1 FROM votes AS kept
      WHERE kept.object_type = votes.object_type AND kept.object_id = votes.object_id AND kept.user_id = ${intoId}))`;
}

/** The bonuses for accepting what is now their own answer, and for suggesting an edit of what is now their own post. */
async function takeBackBonuses(site: Site, tx: Tx, userId: number): Promise<number> {
  const asker = sql`(SELECT questions.author_id FROM answers JOIN questions ON questions.id = question_id
    WHERE answers.id = ledger.post_id)`;
  const isOwn = sql`user_id = ${userId} AND kind IN ('accepted', 'accepting', 'edit_approved')
    AND ${authorOf(sql`ledger.post_id`)} = ${userId} AND (kind = 'edit_approved' OR ${asker} = ${userId})`;
  const entries = isEarnedHere(site) ? await listStanding(tx, isOwn, BATCH_SIZE) : [];
  for (const { postId, kind } of entries) await reverse(site, tx, { postId: postId ?? 0, kinds: [kind], userId });
  return entries.length;
}

export async function dropSurplusVotes(site: Site, tx: Tx, merged: Merged): Promise<void> {
  const { fromId, intoId } = merged;
  const surplus = sql`user_id = ${fromId} OR user_id = ${intoId} AND ${authorOf(sql`votes.object_id`)} = ${intoId}`;
  const batch = await tx.select(votes, sql`WHERE ${surplus} LIMIT ${BATCH_SIZE}`);
  for (const { objectType, objectId, userId } of batch) {
    const post = await lockAnyPost(tx, { type: objectType, id: objectId });
    const vote = await tx.find(votes, { objectType, objectId, userId });
    if (post && vote) await changeVote(site, tx, userId, post, vote.value as Vote, 0);
  }
  const isDone = batch.length < BATCH_SIZE && (await takeBackBonuses(site, tx, intoId)) < BATCH_SIZE;
  if (!isDone) return site.jobs.enqueue(tx, DROP_VOTES, merged);
  await tx.query(sql`UPDATE activities SET actor_id = ${intoId} WHERE actor_id = ${fromId}`);
}

/** A vote that is to be dropped stays with the closed account until then, as do its rows in ledgers and timelines. */
export async function mergeVotes(site: Site, tx: Tx, pair: Pair): Promise<void> {
  const merged = { fromId: pair.from.id, intoId: pair.into.id };
  await moveColumn(tx, pair, 'votes.user_id', sql`NOT (${surplusVotes(merged)})`);
  const left = sql`(SELECT object_id FROM votes WHERE user_id = ${merged.fromId})`;
  await moveColumn(
    tx,
    pair,
    'activities.actor_id',
    sql`NOT (kind IN ('upvote', 'downvote') AND subject_id IN ${left})`,
  );
  const isForLeft = sql`kind IN ('voted_up', 'voted_down', 'voting_down') AND post_id IN ${left}`;
  await mergeLedgers(site, tx, merged.fromId, merged.intoId, isForLeft);
  await dropSurplusVotes(site, tx, merged);
}
