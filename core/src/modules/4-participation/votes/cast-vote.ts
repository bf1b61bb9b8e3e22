import { askGuards } from '../../../host';
import { loaded, sql, type Sql } from '../../../kernel/database';
import { actorOf } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import { ensureCan, type MemberAccess } from '../../3-content/access';
import { lockPost, NO_SUCH_OBJECT, openPost, type Post, type PostRef } from '../../3-content/posts';
import { changeVote } from './change-vote';
import { type Vote, votes } from './model';

interface Tally {
  up: number;
  down: number;
  own: Vote;
}

const NO_VOTES = { up: 0, down: 0, base: 0 };

async function guardVote(site: Site, access: MemberAccess, post: Post, vote: Vote): Promise<void> {
  const { type, id, row, question } = post;
  const { slug, isRestricted } = loaded(access.spaces.all, question.spaceId);
  const { id: questionId, spaceId, isArticle } = question;
  const about = { type, id, questionId, isArticle, authorId: row.authorId, space: { id: spaceId, slug } };
  await askGuards(
    site.plugins.hooks,
    'post.vote',
    { ...about, user: actorOf(access.viewer), values: { vote } },
    { isRestricted },
  );
}

/** Cancelling takes back only a vote in that direction, and needs no reputation. */
export async function castVote(
  site: Site,
  access: MemberAccess,
  ref: PostRef | undefined,
  direction: 1 | -1,
  cancel: boolean,
): Promise<Tally> {
  const action = `${cancel ? 'cancelVote' : 'vote'}${direction === 1 ? 'Up' : 'Down'}` as const;
  const notFound = ref?.type === 'comment' ? {} : NO_SUCH_OBJECT;
  if (site.plugins.hooks.guards['post.vote'].isUsed()) {
    const post = await openPost(site.db, access, ref, notFound);
    ensureCan(access, action, post);
    await guardVote(site, access, post, cancel ? 0 : direction);
  }

  return site.db.write(async (tx) => {
    const voterId = access.viewer.id;
    const post = await lockPost(tx, access, ref, notFound);
    ensureCan(access, action, post);

    const earlier = await tx.find(votes, { objectType: post.type, objectId: post.id, userId: voterId });
    const from = (earlier?.value ?? 0) as Vote;
    const to = !cancel ? direction : from === direction ? 0 : from;
    if (to !== from) await changeVote(site, tx, voterId, post, from, to);

    const count = (value: Vote): Sql =>
      sql`SELECT count(*) FROM votes WHERE object_type = ${post.type} AND object_id = ${post.id} AND value = ${value}`;
    const [{ up, down, base } = NO_VOTES] = await tx.query<typeof NO_VOTES>(
      sql`SELECT (${count(1)}) AS up, (${count(-1)}) AS down, base_score AS base FROM posts WHERE id = ${post.id}`,
    );
    return { up: up + Math.max(base, 0), down: down + Math.max(-base, 0), own: to };
  });
}
