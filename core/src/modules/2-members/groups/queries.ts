import { BUILT_IN_GROUPS, foldText, MAX_KEY } from '@askloom/sdk/contract';
import {
  allOf,
  type CacheDefinition,
  isIn,
  type Page,
  pageClause,
  type PageRange,
  type Reader,
  sql,
  type Sql,
  type Tx,
} from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import { namedLike } from '../accounts';
import { memberOf, membershipsIn } from './membership';
import { type Group, groups, isBuiltIn } from './model';

const ALL: CacheDefinition<Map<number, Group>> = { max: 1 };

/** Every group by its key: the built-in ones, and then the rest by name. Whoever gets them must not change them. */
export function loadGroups(db: Reader): Promise<Map<number, Group>> {
  return db.cached(ALL, '', async () => {
    const rows = await db.select(groups, sql`ORDER BY name_key, id`);
    return new Map(rows.map((group) => [group.id, group]));
  });
}

export async function hasOwnGroups(db: Reader): Promise<boolean> {
  return (await loadGroups(db)).size > Object.keys(BUILT_IN_GROUPS).length;
}

function ownGroup(group: Group | undefined): Group {
  if (!group) throw new Refusal('error.group.not_found');
  if (isBuiltIn(group.id)) throw new Refusal('error.group.built_in');
  return group;
}

/** One that is not built in, or the refusal. */
export async function findGroup(db: Reader, id: number): Promise<Group> {
  return ownGroup(await db.find(groups, { id: Math.min(id, MAX_KEY) }));
}

export async function lockGroup(tx: Tx, id: number): Promise<Group> {
  return ownGroup(await tx.lock(groups, { id: Math.min(id, MAX_KEY) }));
}

/** One whose handle or name is just what was typed comes first. */
export async function listGroups(
  db: Reader,
  filter: { query?: string; among?: number[] },
  { page, size }: PageRange,
): Promise<Page<Group>> {
  const text = foldText((filter.query ?? '').trim()).replace(/^@/, '');
  const among = filter.among && new Set(filter.among);
  const matches = [...(await loadGroups(db)).values()].filter(
    ({ id, name, handle }) =>
      handle !== '' && (among?.has(id) ?? true) && (handle.includes(text) || foldText(name).includes(text)),
  );
  const rankOf = ({ name, handle }: Group): number => (handle === text ? 0 : foldText(name) === text ? 1 : 2);
  if (text) matches.sort((a, b) => rankOf(a) - rankOf(b));
  return { count: matches.length, rows: matches.slice((page - 1) * size, page * size) };
}

const EXISTING = sql`users.status <> 'deleted'`;

type Counts = Map<number, number>;

async function countByGroup(db: Reader, rows: Sql): Promise<Counts> {
  const counts = await db.query<{ groupId: number; count: number }>(
    sql`SELECT group_id, count(DISTINCT user_id) AS count FROM (${rows}) AS counted
      JOIN users ON users.id = user_id WHERE ${EXISTING} GROUP BY group_id`,
  );
  return new Map(counts.map(({ groupId, count }) => [groupId, count]));
}

export const countMembers = (db: Reader, groupIds: number[]): Promise<Counts> =>
  countByGroup(db, membershipsIn(groupIds));

export const countRequests = (db: Reader, groupIds: number[]): Promise<Counts> =>
  countByGroup(db, sql`SELECT group_id, user_id FROM group_requests WHERE group_id ${isIn(groupIds)}`);

/** A subquery for the keys of a group's owners. */
export const ownersOf = (groupId: number): Sql =>
  sql`SELECT user_id FROM group_members WHERE group_id = ${groupId} AND is_owner`;

/** The keys of a group's members, owners first, or of those who have asked to join. */
export async function listMembers(
  db: Reader,
  groupId: number,
  { query = '', requests }: { query?: string; requests?: boolean },
  range: PageRange,
): Promise<Page<number>> {
  const condition = allOf(
    EXISTING,
    namedLike(query.trim().replace(/^@/, '')),
    requests ? sql`id IN (SELECT user_id FROM group_requests WHERE group_id = ${groupId})` : memberOf([groupId]),
  );
  const [count = 0] = await db.values(sql`SELECT count(*) FROM users WHERE ${condition}`);
  const order = sql`id IN (${ownersOf(groupId)}) DESC, display_name_key, id`;
  return {
    count,
    rows: await db.values(sql`SELECT id FROM users WHERE ${condition} ORDER BY ${order} ${pageClause(range)}`),
  };
}
