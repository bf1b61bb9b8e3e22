import type { Emoji, ObjectRef, Reaction } from '@askloom/sdk/contract';
import { column, defineTable, isIn, loaded, sql } from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import type { Member, Viewer } from '../../../kernel/http';
import type { Translate } from '../../../kernel/languages';
import type { Site } from '../../1-base/site';
import { loadPeople, presentUser } from '../../2-members/accounts';
import { isLive, lockPost } from '../../3-content/answers';

export const reactions = defineTable('reactions', {
  id: column.generatedKey,
  postId: column.integer,
  emoji: column.word<Emoji>(),
  userId: column.integer,
});

export const EMOJIS: Emoji[] = ['heart', 'smile', 'frown'];

const NAMED = 5;

/** Returns the post's key. Repeating it changes nothing. */
export function setReaction(
  site: Site,
  member: Member,
  ref: ObjectRef | undefined,
  emoji: Emoji,
  active: boolean,
): Promise<number> {
  return site.db.write(async (tx) => {
    const post = await lockPost(tx, member, ref);
    if (!post || !isLive(post)) throw new Refusal('error.object.not_found');
    const key = { postId: post.id, emoji, userId: member.id };
    if (!active) await tx.delete(reactions, key);
    else if (await tx.insertIfNew(reactions, key)) {
      await site.outbox.emit(tx, 'post.reacted', { postId: post.id, actorId: member.id });
    }
    return post.id;
  });
}

/** Loads the reactions to these posts in a fixed number of queries, and returns how to present those of each. */
export async function loadReactions(
  site: Site,
  { viewer, t }: { viewer: Viewer; t: Translate },
  postIds: number[],
): Promise<(postId: number) => Reaction[]> {
  const { db } = site;
  const rows = await db.query<{ postId: number; emoji: Emoji; userId: number; total: number }>(
    sql`SELECT post_id, emoji, user_id, total FROM (
      SELECT *, count(*) OVER (PARTITION BY post_id, emoji) AS total,
        row_number() OVER (PARTITION BY post_id, emoji ORDER BY id) AS place
      FROM reactions WHERE post_id ${isIn(postIds)}
    ) AS ranked WHERE place <= ${NAMED} OR user_id = ${viewer?.id ?? 0} ORDER BY place`,
  );
  const people = await loadPeople(
    db,
    rows.map(({ userId }) => userId),
  );

  return (postId) =>
    EMOJIS.flatMap((emoji) => {
      const known = rows.filter((row) => row.postId === postId && row.emoji === emoji);
      const count = known[0]?.total;
      if (!count) return [];
      const named = known.slice(0, NAMED).map(({ userId }) => presentUser(site, loaded(people, userId)).display_name);
      const names = named.join(', ');
      const tooltip = count > NAMED ? t('reaction.more', { names, more: count - NAMED }) : names;
      return { emoji, count, tooltip, is_active: known.some(({ userId }) => userId === viewer?.id) };
    });
}
