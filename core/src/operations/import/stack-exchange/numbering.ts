import { isIn, loaded, raw, type Sql, sql } from '../../../kernel/database';
import type { Bases, Plan } from '../source';
import type { Staging } from '../staging';
import { POST_TYPE } from './tables';

type Kind = 'posts' | 'comments' | 'users';

/** The key here of a row of the dump. */
export type KeyOf = (id: number) => number;

/** Loads the keys of some ids, so that no step holds those of the whole dump. */
export type LoadKeys = (kind: Kind, ids: number[]) => Promise<KeyOf>;

const IN_ORDER = sql`row_number() OVER (ORDER BY id)`;

/** Returns the highest number. */
async function numberRows(staging: Staging, kind: Kind, number: Sql): Promise<number> {
  const [table, numbers] = [raw(kind), raw(`numbers_of_${kind}`)];
  const needsKey = kind === 'posts' ? sql`post_type_id <= ${POST_TYPE.answer}` : sql`true`;
  await staging.run(sql`CREATE TABLE ${numbers} (id INTEGER PRIMARY KEY, number INTEGER)`);
  await staging.run(sql`INSERT INTO ${numbers} SELECT id, ${number} FROM ${table} WHERE ${needsKey}`);
  return staging.value(sql`SELECT max(number) FROM ${numbers}`);
}

/** Counts the rows in order of id, so that gaps between ids cost no keys. Comments come after the posts. */
export async function numberDensely(staging: Staging): Promise<Plan['keys']> {
  const posts = await numberRows(staging, 'posts', IN_ORDER);
  return {
    posts: Math.max(posts, await numberRows(staging, 'comments', sql`${posts} + ${IN_ORDER}`)),
    users: await numberRows(staging, 'users', IN_ORDER),
  };
}

/** For an import that began with a key for every id up to `lastPost`, and has to go on so. */
export async function numberSparsely(staging: Staging, lastPost: number): Promise<Plan['keys']> {
  const firstUser = await staging.value(sql`SELECT min(id) FROM users`);
  await numberRows(staging, 'posts', sql`id`);
  return {
    posts: Math.max(lastPost, await numberRows(staging, 'comments', sql`${lastPost} + id`)),
    users: await numberRows(staging, 'users', sql`id - ${firstUser} + 1`),
  };
}

export function keyLoader({ db }: Staging, { postBase, userBase }: Bases): LoadKeys {
  return async (kind, ids) => {
    const rows = await db.query<{ id: number; number: number }>(
      sql`SELECT id, number FROM ${raw(`numbers_of_${kind}`)} WHERE id ${isIn(ids)}`,
    );
    const numbers = new Map(rows.map(({ id, number }) => [id, number]));
    return (id) => (kind === 'users' ? userBase : postBase) + loaded(numbers, id);
  };
}
