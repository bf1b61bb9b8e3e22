import type { QuestionOrder } from '@askloom/sdk/contract';
import { DAY, MINUTE } from '../../../kernel/clock';
import {
  allOf,
  type CacheDefinition,
  isIn,
  pageClause,
  type PageRange,
  type Reader,
  reversed,
  sql,
  type Sql,
} from '../../../kernel/database';
import type { Site } from '../../1-base/site';
import { type Access, reachesAll, readableQuestions } from '../access';
import { countedFor, familyOf, hasAnyTag, type Tag } from '../tags';
import { HOT_DAYS } from './hot-score';
import { type Question, questions } from './model';
import { loadTotals, unansweredQuestion } from './totals';

type Order = Exclude<QuestionOrder, 'recommend'>;

/** Each has an index that it reads backwards. */
const ORDERS: Record<Order, { sort: Sql; only?: Sql; maxDays?: number }> = {
  newest: { sort: sql`created_at DESC` },
  active: { sort: sql`active_at DESC` },
  hot: { sort: sql`hot_score DESC, created_at DESC`, maxDays: HOT_DAYS },
  score: { sort: sql`score DESC, view_count DESC` },
  unanswered: { sort: sql`created_at DESC`, only: unansweredQuestion },
};

export const sortOf = (order: Order): (typeof ORDERS)[Order] => ORDERS[order];

export interface QuestionPage {
  count: number;
  questions: Question[];
}

const COUNTS: CacheDefinition<number> = { max: 2000 };

/** `sort` has only descending terms. The second half of a list is read from its end, which skips fewer rows. */
export async function pageOfQuestions(
  db: Reader,
  access: Access,
  only: Sql,
  sort: Sql,
  { page, size }: PageRange,
  known?: number,
): Promise<QuestionPage> {
  const condition = allOf(readableQuestions(access, 'listed'), only);
  const count = known ?? (await db.cachedCount(COUNTS, questions, condition));
  const [before, after] = [(page - 1) * size, count - page * size];
  if (before >= count) return { count, questions: [] };

  const order = sql`${sort}, id DESC`;
  const fromEnd = page > 1 && after < before;
  const window = fromEnd
    ? sql`${reversed(order)} LIMIT ${size + Math.min(after, 0)} OFFSET ${Math.max(after, 0)}`
    : sql`${order} ${pageClause({ page, size })}`;
  // The inner query reads an index alone, and only its few rows are fetched whole.
  const rows = await db.select(
    questions,
    sql`WHERE id IN (SELECT id FROM questions WHERE ${condition} ORDER BY ${window}) ORDER BY ${order}`,
  );
  return { count, questions: rows };
}

/** Fetching a row and sorting it, in steps along an index. */
const SORTING_COST = 5;

/** For spaces that hold so few of the site's questions that walking all of those would take longer. */
const gatheredBySpace = ({ spaces }: Access): Sql =>
  sql`questions.id IN (SELECT id FROM questions WHERE space_id ${isIn(spaces.idsAt.read)})`;

const TAG_COUNTS: CacheDefinition<number> = { max: 2000 };

/** A tag's listed questions in the viewer's spaces. */
async function countUnder(db: Reader, access: Access, tag?: Tag): Promise<number> {
  if (!tag || reachesAll(access)) return tag?.questionCount ?? 0;
  const count = async (): Promise<number> => (await countedFor(db, access, [tag]))[0]?.questionCount ?? 0;
  return db.cached(TAG_COUNTS, `${access.spaces.serial} ${tag.id}`, count);
}

interface Listing {
  order: Order;
  tag?: string;
  username?: string;
  inDays?: number;
  among?: Sql;
}

export async function listQuestions(
  site: Site,
  access: Access,
  { order, tag, username, inDays, among }: Listing,
  range: PageRange,
): Promise<QuestionPage> {
  const { db } = site;
  const { sort, only, maxDays } = ORDERS[order];
  const days = Math.min(inDays ?? Infinity, maxDays ?? Infinity);
  // To the minute, so that the count can be cached.
  const since = site.clock() - (site.clock() % MINUTE) - days * DAY;
  const filters = [
    among,
    days < Infinity && sql`pinned IN (false, true) AND created_at > ${since}`,
    username !== undefined &&
      sql`author_id = (SELECT id FROM users WHERE username = ${username.toLowerCase()} AND status <> 'deleted')`,
  ].filter(Boolean);
  const totals = await loadTotals(db, access);
  const family = tag === undefined ? undefined : await familyOf(db, tag);
  const tagIds = family?.map(({ id }) => id);
  const gathered = allOf(only, ...filters, tagIds && hasAnyTag(tagIds, 'gather'));

  const stored = async (): Promise<number | undefined> => {
    if (filters.length > 0) return undefined;
    if (!family) return only ? totals.unanswered : totals.listed;
    return only ? undefined : countUnder(db, access, family[0]);
  };
  const count =
    (await stored()) ?? (await db.cachedCount(COUNTS, questions, allOf(readableQuestions(access, 'listed'), gathered)));

  // About how many rows each way of finding the page reads.
  const rows = Math.max(range.size, Math.min(range.page * range.size, count - (range.page - 1) * range.size));
  const byOrder = (rows * totals.onSite) / Math.max(count, 1);
  const byTag = family ? (family[0]?.questionCount ?? 0) : Infinity;
  const bySpace = reachesAll(access) ? Infinity : SORTING_COST * totals.listed;
  const walked = allOf(only, ...filters, tagIds && hasAnyTag(tagIds, 'walk'));
  const cheapest = (): Sql => {
    if (among || byTag <= Math.min(byOrder, bySpace)) return gathered;
    return byOrder <= bySpace ? walked : allOf(walked, gatheredBySpace(access));
  };
  return pageOfQuestions(db, access, cheapest(), sql`pinned DESC, ${sort}`, range, count);
}
