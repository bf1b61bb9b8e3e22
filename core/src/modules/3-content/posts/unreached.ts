// Someone who cannot read a post is not told that it names them. Its writer is told that instead.
import { isIn, type Reader, sql, type Sql } from '../../../kernel/database';
import type { Translate } from '../../../kernel/languages';
import type { Site } from '../../1-base/site';
import { loadTexts } from '../../1-base/texts';
import { activeUser } from '../../2-members/accounts';
import { groups, memberOf } from '../../2-members/groups';
import { membersAt, type ViewContext } from '../access';
import { loadPosts } from './load';
import { MOST_TOLD, mentionsIn } from './mentions';

/** Words who cannot read a space, of those whom these usernames and handles name. Undefined if all can. */
export async function unreachedAmong(
  db: Reader,
  t: Translate,
  spaceId: number,
  names: string[],
): Promise<string | undefined> {
  const isOutside = sql`NOT ${membersAt(spaceId)}`;
  const people = await db.values<string>(
    sql`SELECT username FROM users WHERE username ${isIn(names)} AND ${isOutside} ORDER BY username`,
  );
  const [partly, wholly]: [string[], string[]] = [[], []];
  for (const { id, handle } of await db.select(
    groups,
    sql`WHERE handle ${isIn(names)} AND handle <> '' ORDER BY handle`,
  )) {
    const hasOne = async (who: Sql): Promise<boolean> =>
      (await db.values(sql`SELECT id FROM users WHERE ${memberOf([id])} AND ${activeUser} AND ${who} LIMIT 1`)).length >
      0;
    if (await hasOne(isOutside)) ((await hasOne(membersAt(spaceId))) ? partly : wholly).push(handle);
  }
  const say = (key: string, found: string[]): string[] =>
    found.length > 0 ? [t(`unreached.${key}`, { names: found.map((name) => `@${name}`).join(', ') })] : [];
  return [...say('people', [...people, ...wholly]), ...say('groups', partly)].join(' ') || undefined;
}

/** The reply to saving posts of one thread, with a warning if they mention anyone who cannot read them. */
export async function withWarning<Reply extends object>(
  { db }: Site,
  { access: { spaces }, t }: ViewContext,
  saved: number | number[],
  reply: Reply,
): Promise<Reply & { warning?: string }> {
  const ids = [saved].flat();
  const [postId = 0] = ids;
  const post = spaces.isAnyRestricted && (await loadPosts(db, [postId])).get(postId);
  if (!post || !spaces.all.get(post.question.spaceId)?.isRestricted) return reply;
  const names = [...(await loadTexts(db, ids)).values()].flatMap(({ html }) => mentionsIn(html).slice(0, MOST_TOLD));
  if (names.length === 0) return reply;
  return { ...reply, warning: await unreachedAmong(db.backgroundReader, t, post.question.spaceId, names) };
}
