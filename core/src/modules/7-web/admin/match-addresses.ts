// Works out whom each line of a pasted list means. An address opens an account, so a guess is left to the admin.
import { type AddressOutcome, foldText } from '@askloom/sdk/contract';
import { isIn, type Reader, sql } from '../../../kernel/database';
import { byNames, emailKey, notBot, type User, users } from '../../2-members/accounts';
import type { AddressLine } from './address-lines';

export const MOST_CANDIDATES = 10;

interface Match extends AddressLine {
  outcome: AddressOutcome;
  members: User[];
  /** Who has the address already. */
  owner?: User;
}

/** A way to read some of a line's cells as a name. */
interface Reading {
  key: string;
  columns: number[];
  isUsername?: boolean;
}

/** Each cell alone with either apostrophe, "Lee, Ann" turned round, and two neighbours as a first and a last name. */
function readingsOf(cells: string[]): Reading[] {
  const joined = (one: string, other: string): string[] => [`${one} ${other}`, `${other} ${one}`, `${one}, ${other}`];
  return cells.flatMap((cell, column): Reading[] => {
    if (cell.startsWith('@')) return [{ key: cell.slice(1).toLowerCase(), columns: [column], isUsername: true }];
    const [last = '', first, ...more] = cell.split(/, ?/);
    const orders = [cell, ...(first && more.length === 0 ? [`${first} ${last}`] : [])];
    const alone = orders.flatMap((name) => [name.replaceAll('’', "'"), name.replaceAll("'", '’')]);
    const next = cells[column + 1];
    return [
      ...alone.map((name) => ({ key: foldText(name), columns: [column] })),
      ...(next ? joined(cell, next) : []).map((name) => ({ key: foldText(name), columns: [column, column + 1] })),
    ];
  });
}

/** Those whom most of the cells name. One plain word among other cells may be a first name, or a department. */
function namedBy(cells: string[], index: Map<string, User[]>): { named: User[]; isSure: boolean } {
  const columnsOf = new Map<User, Set<number>>();
  for (const { key, columns, isUsername } of readingsOf(cells)) {
    const known = index.get(key) ?? [];
    const meant = isUsername ? known.filter(({ username }) => username === key) : known.slice(0, 5 * MOST_CANDIDATES);
    for (const user of meant) columnsOf.set(user, new Set([...(columnsOf.get(user) ?? []), ...columns]));
  }
  const most = Math.max(0, ...Array.from(columnsOf.values(), ({ size }) => size));
  const best = [...columnsOf].filter(([, { size }]) => size === most);
  const [column = 0] = best[0]?.[1] ?? [];
  const isLoneWord =
    most === 1 &&
    cells.length > 1 &&
    /^([\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{M}]+|\d+)$/u.test(cells[column] ?? '');
  return { named: best.map(([user]) => user), isSure: best.length === 1 && !isLoneWord };
}

function judge(line: AddressLine, index: Map<string, User[]>, owner?: User): Pick<Match, 'outcome' | 'members'> {
  if (line.addresses.length !== 1)
    return { outcome: line.addresses.length === 0 ? 'no_address' : 'several_addresses', members: [] };
  const { named, isSure } = namedBy(line.cells, index);
  const members = named.filter(({ email }) => email === null);
  if (members.length > 0) return { outcome: owner ? 'taken' : isSure ? 'ready' : 'ambiguous', members };
  if (owner) return { outcome: 'done', members: [] };
  return { outcome: named.length > 0 ? 'has_address' : 'unknown', members: named };
}

/** A line that comes twice counts once. Two lines that disagree about a member or an address are both in doubt. */
function markRepeats(matches: Match[]): void {
  const seen = new Map<string | number, Match>();
  for (const match of matches.filter(({ outcome }) => outcome === 'ready')) {
    const keys = [emailKey(match.addresses[0] ?? ''), match.members[0]?.id ?? 0];
    const [byAddress, byMember] = keys.map((key) => seen.get(key));
    if (byAddress && byAddress === byMember) match.outcome = 'repeated';
    else if (byAddress ?? byMember) for (const one of [match, byAddress, byMember]) if (one) one.outcome = 'conflict';
    for (const key of keys) if (!seen.has(key)) seen.set(key, match);
  }
}

export async function matchAddresses(db: Reader, lines: AddressLine[]): Promise<Match[]> {
  const names = isIn([...new Set(lines.flatMap(({ cells }) => readingsOf(cells).map(({ key }) => key)))]);
  const index = byNames(
    await db.select(
      users,
      sql`WHERE status <> 'deleted' AND ${notBot} AND (username ${names} OR display_name_key ${names})
        ORDER BY email IS NOT NULL, id`,
    ),
  );
  const addresses = lines.flatMap((line) => line.addresses.slice(0, 1).map(emailKey));
  const owners = new Map(
    (await db.select(users, sql`WHERE email_key ${isIn(addresses)}`)).map((one) => [one.emailKey, one]),
  );

  const matches = lines.map((line) => {
    const owner = line.addresses.length === 1 ? owners.get(emailKey(line.addresses[0] ?? '')) : undefined;
    const { outcome, members } = judge(line, index, owner);
    return { ...line, outcome, members: members.slice(0, MOST_CANDIDATES), owner };
  });
  markRepeats(matches);
  return matches;
}
