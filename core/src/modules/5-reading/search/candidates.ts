// Which posts a search may show: the SQL before a plugin is asked, and after.
import type { SearchOrder, SearchRanking } from '@askloom/sdk/contract';
import { allOf, join, sql, type Sql, tableOfIds } from '../../../kernel/database';
import type { Site } from '../../1-base/site';
import { type Access, readableQuestions } from '../../3-content/access';
import { hasWarning } from '../../3-content/fields';
import type { Candidate, Search } from './model';
import { passes, type Query, typesIn } from './operators';

/** Gathering more ids than this, and sending them, would cost more than the search. */
const FEW_POST_IDS = 25_000;
/** Where the best matches lack them, it is done anyway. */
const MOST_POST_IDS = 1_000_000;

const IS_OF_TYPE = { question: sql`answers.id IS NULL`, answer: sql`answers.id IS NOT NULL` };
const VOTES = sql`coalesce(answers.score, questions.score)`;

const SORT_KEYS: Record<SearchOrder, Sql> = {
  relevance: sql`0`,
  newest: sql`coalesce(answers.created_at, questions.created_at)`,
  active: sql`coalesce(answers.created_at, questions.active_at)`,
  score: VOTES,
};

const oneIf = (condition: Sql): Sql => sql`CASE WHEN ${condition} THEN 1 ELSE 0 END`;

/** The visible posts that pass the operators, as a table. `also` is a condition on their questions. */
export function matchingPosts(access: Access, query: Query, also?: Sql): Sql {
  const sources = {
    question: sql`SELECT id, score, created_at, active_at FROM questions`,
    answer: sql`SELECT answers.id, answers.score, answers.created_at, answers.created_at AS active_at
      FROM answers JOIN questions ON questions.id = answers.question_id`,
  };
  const selects = typesIn(query).map((type) => sql`${sources[type]} WHERE ${allOf(also, passes(access, query, type))}`);
  return sql`(${join(selects, ' UNION ALL ')}) AS matches`;
}

async function idsIn(site: Site, posts: Sql, most = FEW_POST_IDS): Promise<number[] | undefined> {
  const ids = await site.db.backgroundReader.ids(sql`SELECT id FROM ${posts} LIMIT ${most + 1}`);
  return ids.length > most ? undefined : ids;
}

/** Several plugins may be asked the same search. */
const gathered = new WeakMap<Search, Promise<number[] | undefined>>();

/** The ids of the matching posts, or undefined if they are too many. */
export function passingIds(site: Site, search: Search): Promise<number[] | undefined> {
  const ids = gathered.get(search) ?? idsIn(site, matchingPosts(search.access, search.query));
  gathered.set(search, ids);
  return ids;
}

/** Likewise, though they be many. */
export function allPassingIds(site: Site, { access, query }: Search): Promise<number[] | undefined> {
  return idsIn(site, matchingPosts(access, query), MOST_POST_IDS);
}

/** Likewise, but only in the threads of these posts. */
export function passingIdsNear(site: Site, { access, query }: Search, ids: number[]): Promise<number[] | undefined> {
  const inThreads = sql`questions.id IN (SELECT coalesce(given.question_id, value)
    FROM ${tableOfIds(ids)} AS posts LEFT JOIN answers AS given ON given.id = value)`;
  return idsIn(site, matchingPosts(access, query, inThreads));
}

function isWanted({ purpose, access, query }: Search): Sql {
  // A stored list keeps unlisted questions, which then show as soon as they are listed again.
  if (purpose === 'related') return allOf(IS_OF_TYPE.question, readableQuestions(access, 'published'));
  const types = purpose === 'similar' ? (['question'] as const) : typesIn(query);
  return join(
    types.map((type) => allOf(IS_OF_TYPE[type], passes(access, query, type))),
    ' OR ',
  );
}

/** Those of a plugin's posts that may be shown, in its order. */
export async function candidatesAmong(
  site: Site,
  search: Search,
  { ids, scores }: SearchRanking,
): Promise<Candidate[]> {
  if (ids.length === 0) return [];
  const { access, order = 'relevance' } = search;
  const rows = await site.db.backgroundReader.tuples<[number, number, number, number, number, number]>(
    [
      sql`value`,
      sql`questions.id`,
      VOTES,
      oneIf(sql`questions.accepted_answer_id = coalesce(answers.id, questions.accepted_answer_id)`),
      oneIf(sql`${IS_OF_TYPE.question} AND ${hasWarning(site, access, 'question')}
        OR ${IS_OF_TYPE.answer} AND ${hasWarning(site, access, 'answer')}`),
      SORT_KEYS[order],
    ],
    // One pass over the ids, since SQLite keeps the order of a cross join. Sorted, they share more of the tables' pages.
    sql`FROM ${tableOfIds([...Int32Array.from(ids).sort()])} AS candidates LEFT JOIN answers ON answers.id = value CROSS JOIN questions
      WHERE questions.id = coalesce(answers.question_id, value) AND (${isWanted(search)})`,
  );

  const unplaced = new Map(rows.map((row) => [row[0], row]));
  const candidates: Candidate[] = [];
  ids.forEach((id, place) => {
    const row = unplaced.get(id);
    if (!row) return;
    unplaced.delete(id);
    const [, threadId, votes, accepted, warned, sortKey] = row;
    const score = scores?.length === ids.length ? scores[place] : undefined;
    candidates.push({ id, threadId, votes, isAccepted: accepted === 1, hasWarning: warned === 1, sortKey, score });
  });
  return candidates;
}
