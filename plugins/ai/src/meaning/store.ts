// The index as all nodes share it. Only the node with the lease writes here, so changes commit in the order of `seq`.
import type { PostDocument, Statement } from '@askloom/sdk/server';
import type { AiHost } from '../host';
import type { Model } from './model';
import { SIGNATURE_BYTES, signatureOf } from './signature';
import type { IndexedPost } from './signature-index';
import { fromHex, toHex, type Vector } from './vectors';

const BYTES = {
  sqlite: { type: 'BLOB', from: (hex: string) => `unhex(${hex})`, to: (column: string) => `hex(${column})` },
  postgres: {
    type: 'BYTEA',
    from: (hex: string) => `decode(${hex}, 'hex')`,
    to: (column: string) => `encode(${column}, 'hex')`,
  },
};

const NEXT_SEQ = '(SELECT COALESCE(MAX(seq), 0) + 1 FROM plugin_ai_posts)';

/** A post's row. One that is `removed` stays, so that the other nodes hear of it. */
export interface Entry {
  postId: number;
  spaceId: number;
  state: 'embedded' | 'rejected' | 'removed';
  generation: string;
  /** Of the text that was embedded. */
  hash: string;
}

const ENTRIES = "SELECT post_id, space_id, state, generation, hash FROM plugin_ai_posts WHERE state <> 'removed'";

const placesFor = (values: unknown[]): string => values.map((_, at) => `$${at + 1}`).join(', ');

/** The vectors have a table of their own, so that loading the signatures need not read past them. */
export function createStore({ sql }: AiHost): Statement[] {
  const { type } = BYTES[sql.dialect];
  return [
    `CREATE TABLE IF NOT EXISTS plugin_ai_posts (post_id INTEGER PRIMARY KEY, seq INTEGER NOT NULL,
      space_id INTEGER NOT NULL, is_question INTEGER NOT NULL, state TEXT NOT NULL, generation TEXT NOT NULL,
      hash TEXT NOT NULL, signatures ${type})`,
    'CREATE INDEX IF NOT EXISTS plugin_ai_posts_seq ON plugin_ai_posts (seq)',
    'CREATE INDEX IF NOT EXISTS plugin_ai_posts_state ON plugin_ai_posts (generation, state)',
    `CREATE TABLE IF NOT EXISTS plugin_ai_vectors (post_id INTEGER PRIMARY KEY, generation TEXT NOT NULL,
      vectors ${type} NOT NULL)`,
  ].map((text) => ({ text }));
}

export async function entriesOf({ sql }: AiHost, ids: number[]): Promise<Entry[]> {
  return ids.length > 0 ? sql.read({ text: `${ENTRIES} AND post_id IN (${placesFor(ids)})`, values: ids }) : [];
}

export function entriesAfter({ sql }: AiHost, after: number, limit: number): Promise<Entry[]> {
  return sql.read({ text: `${ENTRIES} AND post_id > $1 ORDER BY post_id LIMIT ${limit}`, values: [after] });
}

/** Without vectors, it records that the server has rejected the post. */
export function putPost(
  { sql }: AiHost,
  { id, spaceId, type }: PostDocument,
  { generation, hash }: Pick<Entry, 'generation' | 'hash'>,
  vectors: Vector[],
): Statement[] {
  const { from } = BYTES[sql.dialect];
  const state = vectors.length > 0 ? 'embedded' : 'rejected';
  return [
    {
      text: `INSERT INTO plugin_ai_posts (post_id, seq, space_id, is_question, state, generation, hash, signatures)
        VALUES ($1, ${NEXT_SEQ}, $2, $3, $4, $5, $6, ${from('$7')})
        ON CONFLICT (post_id) DO UPDATE SET seq = excluded.seq, space_id = excluded.space_id, state = excluded.state,
          is_question = excluded.is_question, generation = excluded.generation, hash = excluded.hash,
          signatures = excluded.signatures`,
      values: [id, spaceId, Number(type === 'question'), state, generation, hash, toHex(vectors.map(signatureOf))],
    },
    {
      text: `INSERT INTO plugin_ai_vectors (post_id, generation, vectors) VALUES ($1, $2, ${from('$3')})
        ON CONFLICT (post_id) DO UPDATE SET generation = excluded.generation, vectors = excluded.vectors`,
      values: [id, generation, toHex(vectors)],
    },
  ];
}

export function movePost(postId: number, spaceId: number): Statement {
  return {
    text: `UPDATE plugin_ai_posts SET space_id = $2, seq = ${NEXT_SEQ} WHERE post_id = $1`,
    values: [postId, spaceId],
  };
}

export function removePost(postId: number): Statement[] {
  return [
    `UPDATE plugin_ai_posts SET state = 'removed', hash = '', signatures = NULL, seq = ${NEXT_SEQ} WHERE post_id = $1`,
    'DELETE FROM plugin_ai_vectors WHERE post_id = $1',
  ].map((text) => ({ text, values: [postId] }));
}

interface ChangeRow extends Pick<Entry, 'postId' | 'spaceId' | 'generation'> {
  seq: number;
  isQuestion: number;
  signatures: string | null;
}

/** What has been written since `seq`, in order. A post of another generation comes without signatures. */
export async function changesAfter(
  { sql }: AiHost,
  model: Model,
  seq: number,
  limit: number,
): Promise<(IndexedPost & { seq: number })[]> {
  const rows = await sql.read<ChangeRow>({
    text: `SELECT post_id, seq, space_id, is_question, generation, ${BYTES[sql.dialect].to('signatures')} AS signatures
      FROM plugin_ai_posts WHERE seq > $1 ORDER BY seq LIMIT ${limit}`,
    values: [seq],
  });
  return rows.map((row) => ({
    ...row,
    isQuestion: row.isQuestion === 1,
    signatures: row.generation === model.generation ? fromHex(row.signatures ?? '', SIGNATURE_BYTES) : [],
  }));
}

export async function vectorsOf(
  { sql }: AiHost,
  { generation, dimensions }: Model,
  ids: number[],
): Promise<{ postId: number; vectors: Vector[] }[]> {
  if (ids.length === 0) return [];
  const rows = await sql.read<{ postId: number; vectors: string }>({
    text: `SELECT post_id, ${BYTES[sql.dialect].to('vectors')} AS vectors FROM plugin_ai_vectors
      WHERE post_id IN (${placesFor(ids)}) AND generation = $${ids.length + 1}`,
    values: [...ids, generation],
  });
  return rows.map(({ postId, vectors }) => ({ postId, vectors: fromHex(vectors, dimensions) }));
}

export async function countEntries({ sql }: AiHost, generation: string, state: Entry['state']): Promise<number> {
  const [row] = await sql.read<{ count: number | string }>({
    text: 'SELECT COUNT(*) AS count FROM plugin_ai_posts WHERE generation = $1 AND state = $2',
    values: [generation, state],
  });
  return Number(row?.count);
}
