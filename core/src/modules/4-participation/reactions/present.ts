import type { Emoji, Reaction } from '@askloom/sdk/contract';
import { keyed, loaded, sql } from '../../../kernel/database';
import type { Site } from '../../1-base/site';
import { loadPeople, presentUser } from '../../2-members/accounts';
import type { ViewContext } from '../../3-content/access';
import { EMOJIS, reactions } from './model';

const NAMED = 5;

/** Loads the reactions to these posts in a fixed number of queries, and returns how to present those of each. */
export async function reactionPresenter(
  site: Site,
  { access: { viewer }, t }: ViewContext,
  postIds: number[],
): Promise<(postId: number) => Reaction[]> {
  const { db } = site;
  if (postIds.length === 0) return () => [];
  const rows = await db.query<{ postId: number; emoji: Emoji; userId: number; total: number }>(
    sql`SELECT post_id, emoji, user_id, total FROM (
      SELECT *, count(*) OVER (PARTITION BY post_id, emoji) AS total,
        row_number() OVER (PARTITION BY post_id, emoji ORDER BY id) AS place
      FROM reactions WHERE ${keyed(reactions, 'postId', postIds)}
    ) AS ranked WHERE place <= ${NAMED} OR user_id = ${viewer?.id ?? 0} ORDER BY place`,
  );
  const people = await loadPeople(
    db,
    rows.map(({ userId }) => userId),
  );
  const byPost = new Map<number, typeof rows>(postIds.map((id) => [id, []]));
  for (const row of rows) loaded(byPost, row.postId).push(row);

  return (postId) =>
    EMOJIS.flatMap((emoji) => {
      const known = loaded(byPost, postId).filter((row) => row.emoji === emoji);
      const count = known[0]?.total;
      if (!count) return [];
      const named = known.slice(0, NAMED).map(({ userId }) => presentUser(site, loaded(people, userId)).display_name);
      const names = named.join(', ');
      const tooltip = count > NAMED ? t('reaction.more', { names, more: count - NAMED }) : names;
      return { emoji, count, tooltip, is_active: known.some(({ userId }) => userId === viewer?.id) };
    });
}
