import { type Input, keyOf, type RankedUser } from '@askloom/sdk/contract';
import { DAY } from '../../../kernel/clock';
import { allOf, loaded, pageClause, sql, type Sql } from '../../../kernel/database';
import { type Api, pageRange } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import { loadPeople, namedLike, notBot, type Person, presentUser, suggestPeople } from '../../2-members/accounts';
import { isEarnedHere } from '../../2-members/reputation';
import { type Access, membersAt, postInSpaces } from '../../3-content/access';
import { requireFilters } from '../../3-content/fields';
import { openQuestion } from '../../3-content/posts';
import { requireSpace } from '../../3-content/spaces';
import { entryInSpaces } from './entry-routes';

const RANKED = 20;
const RECENT_MS = 7 * DAY;
const MOST_STAFF = 500;

const EXISTING = sql`users.status <> 'deleted' AND ${notBot}`;
const STAFF = sql`role <> 'user'`;

async function inOrder({ db }: Site, ids: number[]): Promise<Person[]> {
  const people = await loadPeople(db, ids);
  return ids.map((id) => loaded(people, id));
}

async function byReputation(site: Site, condition: Sql, page: Sql): Promise<Person[]> {
  const ids = await site.db.backgroundReader.values(
    sql`SELECT id FROM users JOIN reputations ON user_id = id WHERE ${condition} ORDER BY total DESC, id ${page}`,
  );
  return inOrder(site, ids);
}

/** The members with the highest positive `figure` over their recent rows of a table. */
async function leaders(site: Site, table: Sql, figure: Sql, only?: Sql): Promise<[Person, number][]> {
  if (!isEarnedHere(site)) return [];
  const recent = allOf(sql`${table}.created_at > ${site.clock() - RECENT_MS}`, EXISTING, only);
  const rows = await site.db.backgroundReader.query<{ userId: number; figure: number }>(
    sql`SELECT user_id, ${figure} AS figure FROM ${table} JOIN users ON users.id = user_id WHERE ${recent}
      GROUP BY user_id HAVING ${figure} > 0 ORDER BY figure DESC, user_id LIMIT ${RANKED}`,
  );
  const people = await loadPeople(
    site.db,
    rows.map(({ userId }) => userId),
  );
  return rows.map((row) => [loaded(people, row.userId), row.figure]);
}

function presentRanked(site: Site, person: Person, figures: Partial<RankedUser> = {}): RankedUser {
  const { username, display_name: name, avatar, rank } = presentUser(site, person);
  return { username, display_name: name, avatar, rank, vote_count: 0, ...figures };
}

/** A condition on `users`, for a picker that is open beside a question or in a space. */
async function readersNamedIn(
  { db }: Site,
  access: Access,
  input: Input<'GET user/info/search'>,
): Promise<Sql | undefined> {
  if (!input.question_id) return input.space ? membersAt(requireSpace(access, input.space).id) : undefined;
  const { question } = await openQuestion(db, access, keyOf('question', input.question_id));
  return membersAt(question.spaceId);
}

export function directoryRoutes(site: Site, api: Api<Access>): void {
  api.on('GET user/info/search', async ({ access, viewer, input }) => {
    const among = allOf(sql`id <> ${viewer.id}`, await readersNamedIn(site, access, input));
    return (await suggestPeople(site.db, input.username, among)).map((person) => presentUser(site, person));
  });

  api.on('GET user/ranking', async ({ access }) => {
    const [gainers, voters, staff] = await Promise.all([
      leaders(
        site,
        sql`ledger`,
        sql`sum(amount)`,
        allOf(sql`kind NOT IN ('activated', 'external')`, entryInSpaces(access)),
      ),
      leaders(
        site,
        sql`votes`,
        sql`count(*)`,
        allOf(sql`object_type <> 'comment'`, postInSpaces(access, sql`votes.object_id`)),
      ),
      byReputation(site, allOf(EXISTING, STAFF), sql`LIMIT ${MOST_STAFF}`),
    ]);
    return {
      users_with_the_most_reputation: gainers.map(([person, rank]) => presentRanked(site, person, { rank })),
      users_with_the_most_vote: voters.map(([person, count]) => presentRanked(site, person, { vote_count: count })),
      staffs: staff.map((person) => presentRanked(site, person)),
    };
  });

  api.on('GET user/page', async ({ access, input }) => {
    const withFields = requireFilters(site, access, 'member', input.field);
    const condition = allOf(
      EXISTING,
      sql`verified AND NOT awaiting_approval`,
      namedLike(input.query ?? ''),
      withFields,
    );
    const [count = 0] = await site.db.backgroundReader.values(sql`SELECT count(*) FROM users WHERE ${condition}`);
    const people = await byReputation(site, condition, pageClause(pageRange(input)));
    return { count, list: people.map((person) => presentUser(site, person)) };
  });

  api.on('GET user/staff', async ({ input }) => {
    const condition = allOf(EXISTING, STAFF, namedLike(input.username ?? ''));
    return (await byReputation(site, condition, pageClause(pageRange(input)))).map((person) =>
      presentUser(site, person),
    );
  });
}
