// The posts whose entries may be out of date. Each is first `changed`, and then `pending` if it needs the server.
import type { Statement } from '@askloom/sdk/server';
import type { AiHost } from '../host';

type Stage = 'changed' | 'pending';

export interface Ticket {
  postId: number;
  /** Goes up with each change, so that a post which changes while it is being embedded stays in the queue. */
  version: number;
}

export const CREATE_QUEUE: Statement[] = [
  'CREATE TABLE IF NOT EXISTS plugin_ai_queue (post_id INTEGER PRIMARY KEY, version INTEGER NOT NULL, stage TEXT NOT NULL)',
  'CREATE INDEX IF NOT EXISTS plugin_ai_queue_stage ON plugin_ai_queue (stage, post_id)',
].map((text) => ({ text }));

/** The newest first, as in every write here, so that two nodes cannot deadlock. */
export async function enqueuePosts({ sql }: AiHost, ids: number[]): Promise<void> {
  const values = [...new Set(ids)].sort((a, b) => b - a);
  if (values.length === 0) return;
  const rows = values.map((_, at) => `($${at + 1}, 1, 'changed')`).join(', ');
  const text = `INSERT INTO plugin_ai_queue (post_id, version, stage) VALUES ${rows}
    ON CONFLICT (post_id) DO UPDATE SET version = plugin_ai_queue.version + 1, stage = 'changed'`;
  await sql.write([{ text, values }]);
}

/** The newest first, so that a new post does not wait for all the old ones. */
export function ticketsAt({ sql }: AiHost, stage: Stage, limit: number): Promise<Ticket[]> {
  return sql.read({
    text: `SELECT post_id, version FROM plugin_ai_queue WHERE stage = $1 ORDER BY post_id DESC LIMIT ${limit}`,
    values: [stage],
  });
}

export const markPending = ({ postId, version }: Ticket): Statement => ({
  text: "UPDATE plugin_ai_queue SET stage = 'pending' WHERE post_id = $1 AND version = $2",
  values: [postId, version],
});

export const dequeue = ({ postId, version }: Ticket): Statement => ({
  text: 'DELETE FROM plugin_ai_queue WHERE post_id = $1 AND version = $2',
  values: [postId, version],
});

export async function queueLength({ sql }: AiHost): Promise<number> {
  const [row] = await sql.read<{ count: number | string }>({ text: 'SELECT COUNT(*) AS count FROM plugin_ai_queue' });
  return Number(row?.count);
}
