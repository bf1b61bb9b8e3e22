// The log of posts, from which everything else in the index is made.
import type { PostDocument } from '@askloom/sdk/server';
import { wordingOf } from '../text/words';
import { ENTRIES, itemsOf, type Sql, writeInTurn } from './tables';

export interface Entry {
  seq: number;
  id: number;
  questionId: number;
  spaceId: number;
  isListed: 0 | 1;
  title: string;
  tags: string;
  markdown: string;
}

/** A post that is gone keeps a blank entry in this space, from which every process learns of it. */
export const NO_SPACE = 0;

export type Post = Omit<PostDocument, 'type'>;

export const gone = (id: number): Post => ({
  id,
  questionId: id,
  spaceId: NO_SPACE,
  isListed: false,
  title: '',
  tags: [],
  markdown: '',
});

/** Roughly the work of indexing it, in characters. */
export const costOf = ({ markdown }: Post): number => 500 + markdown.length;

const COLUMNS = ['id', 'question_id', 'space_id', 'is_listed', 'cost', 'wording', 'title', 'tags', 'markdown'];
const columnsOf = (table: string): string => COLUMNS.map((column) => `${table}.${column}`).join();

const TEXT_COLUMNS = ['wording', 'title', 'tags', 'markdown'];

/** Of rows that are arrays: a place in their batch, and then the columns. */
const insertion = (sql: Sql): string => `INSERT INTO ${ENTRIES} (seq, ${COLUMNS.join()})
  SELECT (SELECT coalesce(max(seq), 0) FROM ${ENTRIES}) + CAST(value ->> 0 AS integer),
    ${COLUMNS.map((column, index) => `CAST(value ->> ${index + 1} AS ${TEXT_COLUMNS.includes(column) ? 'text' : 'integer'})`).join()}
  FROM ${itemsOf(sql, '$1')} WHERE true`;

const ON_CONFLICT = {
  keep: 'DO NOTHING',
  replace: `DO UPDATE SET (seq, ${COLUMNS.join()}) = (excluded.seq, ${columnsOf('excluded')})
    WHERE (${columnsOf(ENTRIES)}) <> (${columnsOf('excluded')})`,
};

/** What becomes of an entry that a post has already. */
export type OnConflict = keyof typeof ON_CONFLICT;

export function writeEntries(sql: Sql, posts: Post[], onConflict: OnConflict): Promise<void> {
  const rows = posts.map((post, index) => {
    const { id, questionId, spaceId, isListed, title, markdown } = post;
    // The bar keeps a phrase from running out of one into the next.
    const wording = [title, markdown, ...post.tags].map(wordingOf).join('|');
    return [
      index + 1,
      id,
      questionId,
      spaceId,
      Number(isListed),
      costOf(post),
      wording,
      title,
      post.tags.join(' '),
      markdown,
    ];
  });
  const text = `${insertion(sql)} ON CONFLICT (id) ${ON_CONFLICT[onConflict]}`;
  return writeInTurn(sql, [{ text, values: [JSON.stringify(rows)] }]);
}

const PAGE = 100;

export async function* readEntries(sql: Sql, firstSeq: number, lastSeq: number): AsyncGenerator<Entry> {
  for (let seq = firstSeq; seq <= lastSeq;) {
    const entries = await sql.read<Entry>({
      text: `SELECT seq, id, question_id, space_id, is_listed, title, tags, markdown FROM ${ENTRIES}
             WHERE seq BETWEEN $1 AND $2 ORDER BY seq LIMIT ${PAGE}`,
      values: [seq, lastSeq],
    });
    yield* entries;
    seq = (entries[PAGE - 1]?.seq ?? lastSeq) + 1;
  }
}

interface Stretch {
  size: number;
  cost: number;
  lastSeq: number;
}

/** Sums up the entries from `firstSeq` on, or as many as `limit`. */
export async function measureEntries(sql: Sql, firstSeq: number, limit: number): Promise<Stretch> {
  const [stretch] = await sql.read<Stretch>({
    text: `SELECT CAST(count(*) AS integer) AS size, CAST(coalesce(sum(cost), 0) AS integer) AS cost,
             coalesce(max(seq), 0) AS last_seq
           FROM (SELECT seq, cost FROM ${ENTRIES} WHERE seq >= $1 ORDER BY seq LIMIT $2) AS entries`,
    values: [firstSeq, limit],
  });
  return stretch ?? { size: 0, cost: 0, lastSeq: 0 };
}

/** Those of these posts that the index lacks. */
export async function missingAmong(sql: Sql, ids: number[]): Promise<number[]> {
  const rows = await sql.read<{ id: number }>({
    text: `SELECT id FROM ${ENTRIES} WHERE id IN (${ids.join()}) AND space_id <> ${NO_SPACE}`,
  });
  const present = new Set(rows.map(({ id }) => id));
  return ids.filter((id) => !present.has(id));
}

interface Phrases {
  /** Each as `wordingOf` gives it. */
  wanted: string[];
  unwanted: string[];
}

/** Those of these posts that have every wanted phrase, and no unwanted one in themselves or in their question. */
export async function siftEntries(sql: Sql, ids: number[], { wanted, unwanted }: Phrases): Promise<number[]> {
  const place = (table: string, index: number): string =>
    `${sql.dialect === 'sqlite' ? 'instr' : 'strpos'}(${table}.wording, $${index + 1})`;
  const conditions = [
    ...wanted.map((_, index) => `${place('post', index)} > 0`),
    ...unwanted.map(
      (_, index) =>
        `${place('post', wanted.length + index)} + coalesce(${place('question', wanted.length + index)}, 0) = 0`,
    ),
  ];
  const rows = await sql.read<{ id: number }>({
    text: `SELECT post.id FROM ${ENTRIES} AS post LEFT JOIN ${ENTRIES} AS question ON question.id = post.question_id
           WHERE post.id IN (${ids.join()}) AND ${conditions.join(' AND ')}`,
    values: [...wanted, ...unwanted],
  });
  return rows.map(({ id }) => id);
}
