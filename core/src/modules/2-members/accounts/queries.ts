import { foldText, MAX_KEY, type UserStatus } from '@askloom/sdk/contract';
import {
  allOf,
  type CacheDefinition,
  contains,
  loaded,
  narrowed,
  pageClause,
  type PageRange,
  type Reader,
  sql,
  type Sql,
  startsWith,
  type Tx,
} from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import { chosenLanguage, type Site } from '../../1-base/site';
import { type Body, texts } from '../../1-base/texts';
import { loadReputations } from '../reputation';
import { activeUser, emailKey, lacksAddress, notBot, type User, users } from './model';

/** Without the time of the last login, or each login would end every cached page that shows the member. */
export type Person = Omit<User, 'lastLoginAt'> & { reputation: number };

const people = narrowed(
  users,
  (Object.keys(users.columns) as (keyof User)[]).filter((key) => key !== 'lastLoginAt'),
);

async function withReputations(
  db: Reader,
  rows: Omit<Person, 'reputation'>[],
  ids = rows.map(({ id }) => id),
): Promise<Person[]> {
  const totals = await loadReputations(db, ids);
  // Spread into a copy, each cached person would have a hidden class of its own in Node.js 20.
  return rows.map((user) => Object.assign(user, { reputation: totals.get(user.id) ?? 0 }));
}

const PEOPLE: CacheDefinition<Person> = { max: 5000 };

export function loadPeople(db: Reader, ids: (number | null)[]): Promise<Map<number, Person>> {
  return db.cachedByIds(
    PEOPLE,
    ids.filter((id) => id !== null),
    async (missing) => withReputations(db, [...(await db.byIds(people, missing)).values()], missing),
  );
}

export async function languageOf(site: Site, id: number, otherwise: string): Promise<string> {
  return chosenLanguage(site, loaded(await loadPeople(site.db, [id]), id), otherwise);
}

export type PersonWithBio = Person & Pick<User, 'lastLoginAt'> & { bio?: Body };

const WITH_BIOS: CacheDefinition<PersonWithBio> = { max: 2 ** 20, sizeOf: ({ bio }) => 1000 + (bio?.html.length ?? 0) };

/** A person with their bio, which lists do without. */
export function loadPersonWithBio(db: Reader, id: number): Promise<PersonWithBio> {
  return db.cached(WITH_BIOS, id, async () => {
    const user = loaded(await db.byIds(users, [id]), id);
    const reputation = (await loadReputations(db, [id])).get(id) ?? 0;
    return { ...user, reputation, bio: user.bioId ? await db.find(texts, { id: user.bioId }) : undefined };
  });
}

/** Any account, a deleted one too. */
export async function lockAccount(tx: Tx, id: number): Promise<User | undefined> {
  return id <= MAX_KEY ? await tx.lock(users, { id }) : undefined;
}

export async function lockUser(tx: Tx, id: number): Promise<User> {
  await lockAccount(tx, id);
  return findUser(tx, id);
}

/** An account that has not been deleted, or the refusal. */
export async function findUser(db: Reader, id: number): Promise<User> {
  const user = id <= MAX_KEY ? await db.find(users, { id }) : undefined;
  if (!user || user.status === 'deleted') throw new Refusal('error.user.not_found');
  return user;
}

export function findUserByEmail(db: Reader, email: string): Promise<User | undefined> {
  return db.find(users, { emailKey: emailKey(email) });
}

export function findUserByName(db: Reader, username: string): Promise<User | undefined> {
  return db.find(users, { username: username.toLowerCase() });
}

/** For an account that has been merged, the one that was kept. */
export async function orKept(db: Reader, user: User | undefined): Promise<User | undefined> {
  return user?.mergedInto ? db.find(users, { id: user.mergedInto }) : user;
}

const SUGGESTIONS = 5;

/** For pickers: the members whose username or name starts with what was typed, `among` a condition on `users`. An exact username is always one of them. */
export async function suggestPeople(db: Reader, typed: string, among: Sql): Promise<Person[]> {
  const name = foldText(typed.trim()).replace(/^@/, '');
  const start = startsWith(name);
  const rows = await db.select(
    users,
    sql`WHERE status = 'normal' AND ${notBot} AND (username ${start} OR display_name_key ${start}) AND (${among})
      ORDER BY username = ${name} DESC, display_name = ${typed.trim()} DESC, display_name_key = ${name} DESC, username
      LIMIT ${SUGGESTIONS}`,
  );
  return withReputations(db, rows);
}

const BY_STATUS: Record<UserStatus, Sql> = {
  normal: activeUser,
  inactive: sql`status = 'normal' AND NOT (${activeUser})`,
  suspended: sql`status = 'suspended'`,
  deleted: sql`status = 'deleted'`,
};

/** A condition on `users`: the username or the name holds a text. */
export function namedLike(typed: string): Sql {
  const text = contains(foldText(typed.trim()));
  return sql`username ${text} OR display_name_key ${text}`;
}

function matching(query: string): Sql {
  const id = /^user:\s*(\d{1,9})$/.exec(query)?.[1];
  if (id) return sql`id = ${Number(id)}`;
  // `@ann` may be a username as the site writes it, and `@example.org` a part of addresses.
  return sql`email_key ${contains(query)} OR ${namedLike(query.replace(/^@(?=.)/, ''))}`;
}

export async function listUsers(
  db: Reader,
  {
    status,
    staff,
    noAddress,
    query = '',
  }: { status?: UserStatus; staff?: boolean; noAddress?: boolean; query?: string },
  range: PageRange,
): Promise<{ count: number; people: Person[] }> {
  const text = query.trim().toLowerCase();
  const condition = allOf(
    status ? BY_STATUS[status] : sql`status <> 'deleted'`,
    staff && sql`role <> 'user'`,
    noAddress && lacksAddress,
    text !== '' && matching(text),
  );
  const order = status === 'suspended' || status === 'deleted' ? sql`status_changed_at DESC, id DESC` : sql`id DESC`;
  const rows = await db.select(users, sql`WHERE ${condition} ORDER BY ${order} ${pageClause(range)}`);
  return { count: await db.count(users, condition), people: await withReputations(db, rows) };
}
