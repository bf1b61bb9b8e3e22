// The dashboard's figures. They read whole tables, so they run on the background connection and are cached.
import type { Dashboard } from '@askloom/sdk/contract';
import { dateIn, DAY, MINUTE, SECOND, unixSeconds } from '../../../kernel/clock';
import { databaseStats, raw, type Reader, sql, type Sql } from '../../../kernel/database';
import type { Site } from '../../1-base/site';
import { countedAnswer, countedAnswerOnSite, countedCommentOnSite, countedQuestion } from '../../3-content/access';

const DAYS = 30;

/** Every time zone's midnight falls on one of these. */
const SLOT_MS = 15 * MINUTE;

const QUESTIONS = sql`questions WHERE ${countedQuestion} AND NOT is_article`;
const ANSWERS = sql`answers WHERE ${countedAnswerOnSite}`;
const MEMBERS = sql`users WHERE status <> 'deleted' AND bot_of IS NULL`;

function formatBytes(bytes: number): string {
  const units = ['B', 'KB', 'MB', 'GB', 'TB'];
  const power = Math.min(Math.floor(Math.log2(bytes || 1) / 10), units.length - 1);
  return `${(bytes / 1024 ** power).toFixed(power && 1)} ${units[power]}`;
}

async function countByDay(site: Site): Promise<Dashboard['days']> {
  const dateOf = dateIn(site.settings.current.interface.time_zone);
  const today = Date.parse(dateOf(site.clock()));
  const days = Array.from({ length: DAYS }, (_, index) => ({
    date: new Date(today - (DAYS - 1 - index) * DAY).toISOString().slice(0, 10),
    questions: 0,
    answers: 0,
    members: 0,
  }));

  const sources = [
    ['questions', QUESTIONS],
    ['answers', ANSWERS],
    ['members', MEMBERS],
  ] as const;
  for (const [name, source] of sources) {
    const slots = await site.db.backgroundReader.query<{ slot: number; count: number }>(
      sql`SELECT created_at / ${raw(String(SLOT_MS))} AS slot, count(*) AS count
        FROM ${source} AND created_at > ${site.clock() - (DAYS + 1) * DAY} GROUP BY 1`,
    );
    for (const { slot, count } of slots) {
      const date = dateOf(slot * SLOT_MS);
      const day = days.find((one) => one.date === date);
      if (day) day[name] += count;
    }
  }
  return days;
}

/** An asker's own answer says nothing about how quickly the community helps. */
async function medianWait(db: Reader): Promise<number | null> {
  const [wait = null] = await db.values<number | null>(
    sql`SELECT CAST(avg(wait) AS DOUBLE PRECISION) FROM (
      SELECT wait, row_number() OVER (ORDER BY wait) AS place, count(*) OVER () AS total FROM (
        SELECT min(answers.created_at) - questions.created_at AS wait FROM questions JOIN answers ON question_id = questions.id
        WHERE ${countedQuestion} AND ${countedAnswer} AND answers.author_id <> questions.author_id GROUP BY questions.id
      ) AS waits
    ) AS ranked WHERE place IN ((total + 1) / 2, (total + 2) / 2)`,
  );
  return wait && Math.round(wait / SECOND);
}

export type Statistics = Pick<
  Dashboard,
  | `${'question' | 'answer' | 'comment' | 'vote' | 'user' | 'answered'}_count`
  | `database_${'version' | 'size'}`
  | 'first_answer_seconds'
  | 'days'
  | 'occupying_storage_space'
  | 'counted_at'
>;

export async function gatherStatistics(site: Site): Promise<Statistics> {
  const db = site.db.backgroundReader;
  const figure = async (source: Sql, value = sql`count(*)`): Promise<number> =>
    (await db.values(sql`SELECT ${value} FROM ${source}`))[0] ?? 0;
  const database = await databaseStats(db);
  return {
    question_count: await figure(QUESTIONS),
    answered_count: await figure(sql`${QUESTIONS} AND answer_count > 0`),
    answer_count: await figure(ANSWERS),
    comment_count: await figure(sql`comments WHERE ${countedCommentOnSite}`),
    // Of an import's votes that name no voter, only each post's score is known.
    vote_count:
      (await figure(sql`votes WHERE object_type <> 'comment'`)) +
      (await figure(sql`posts WHERE type IN ('question', 'answer')`, sql`sum(abs(base_score))`)),
    user_count: await figure(MEMBERS),
    first_answer_seconds: await medianWait(db),
    days: await countByDay(site),
    occupying_storage_space: formatBytes(await figure(sql`uploads`, sql`sum(bytes)`)),
    database_version: database.version,
    database_size: formatBytes(database.bytes),
    counted_at: unixSeconds(site.clock()),
  };
}
