import pg from 'pg';
import type { Execute, SeparateConnections } from './driver';
import type { PostgresServer } from './postgres-address';
import { SET_TIMEOUTS } from './postgres-timeouts';
import { isTooLarge, READ_MS, tooLarge, tooSlow, WRITE_MS } from './separate-limits';
import type { Statement } from './sql';

const NAME = 'askloom plugin';
const READERS = 4;

type Rows = Awaited<ReturnType<Execute>>;

/** `siteRead` runs on one of the site's own connections, from where a statement can be interrupted. */
export function separatePools(
  server: PostgresServer,
  types: pg.CustomTypesConfig,
  siteRead: Execute,
): SeparateConnections {
  const running = new Set<AbortController>();
  const backends = new WeakMap<pg.ClientBase, number>();

  const poolOf = (max: number): pg.Pool =>
    new pg.Pool({ ...server, application_name: NAME, max })
      // A broken connection fails its query, if it has one, and leaves the pool.
      .on('error', () => undefined)
      .on('connect', (client) => client.on('error', () => undefined));
  const [readers, writers] = [poolOf(READERS), poolOf(1)];

  const setUp = async (client: pg.PoolClient, isReader: boolean): Promise<void> => {
    await client.query(`${SET_TIMEOUTS}; SET default_transaction_read_only = ${isReader}`);
    const { rows } = await client.query<{ pid: number }>('SELECT pg_backend_pid() AS pid');
    backends.set(client, rows[0]?.pid ?? 0);
  };

  /** Counts bytes as they come off the socket, since the driver holds a whole row before it shows one. */
  const query = (client: pg.PoolClient, statement: Statement, stop: AbortController): Promise<Rows> => {
    const { stream } = (client as unknown as pg.Client).connection;
    const rows: Rows = [];
    let bytes = 0;
    const count = ({ length }: Buffer): void => {
      if (isTooLarge(rows.length, (bytes += length))) stop.abort(tooLarge());
    };
    stream.on('data', count);
    return new Promise<Rows>((resolve, reject) => {
      client
        .query(new pg.Query({ ...statement, types, queryMode: 'extended' } as pg.QueryConfig))
        .on('row', (row: Rows[number]) => rows.push(row))
        .on('error', reject)
        .on('end', () => (isTooLarge(rows.length, bytes) ? reject(tooLarge()) : resolve(rows)));
    }).finally(() => stream.off('data', count));
  };

  /** Returns the rows of the last statement. */
  const run = async (pool: pg.Pool, limitMs: number, statements: Statement[]): Promise<Rows> => {
    const stop = new AbortController();
    const stopped = new Promise<never>(
      (_, reject) => (stop.signal.onabort = () => reject(stop.signal.reason as Error)),
    );
    stopped.catch(() => undefined);
    const timer = setTimeout(() => stop.abort(tooSlow(limitMs)), limitMs);
    running.add(stop);
    let client: pg.PoolClient | undefined;
    try {
      client = await pool.connect();
      stop.signal.throwIfAborted();
      if (!backends.has(client)) await Promise.race([setUp(client, pool === readers), stopped]);
      const isTransaction = pool === writers;
      let rows: Rows = [];
      if (isTransaction) await Promise.race([client.query('BEGIN'), stopped]);
      for (const statement of statements) rows = await Promise.race([query(client, statement, stop), stopped]);
      if (isTransaction) await Promise.race([client.query('COMMIT'), stopped]);
      client.release();
      return rows;
    } catch (error) {
      // Closing a connection rolls its transaction back, but only once its statement has ended.
      client?.release(true);
      if (client && stop.signal.aborted) await terminate(backends.get(client));
      throw stop.signal.aborted ? stop.signal.reason : error;
    } finally {
      clearTimeout(timer);
      running.delete(stop);
    }
  };

  const terminate = (pid = 0): Promise<unknown> =>
    siteRead({ text: 'SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE pid = $1', values: [pid] });

  return {
    read: (statement) => run(readers, READ_MS, [statement]),
    write: (statements, onStart) => (onStart(), run(writers, WRITE_MS, statements)),
    async close() {
      for (const stop of running) stop.abort();
      await Promise.all([readers.end(), writers.end()]);
    },
  };
}
