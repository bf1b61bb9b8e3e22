import { randomUUID } from 'node:crypto';
import pg from 'pg';
import type { Write } from './dependencies';
import type { Session, Watcher } from './driver';
import type { PostgresServer } from './postgres-address';

/** The name by which the listening connections, and so the running nodes, can be found. */
export const LISTENER_NAME = 'askloom listener';

const CHANNEL = 'askloom';
const RELISTEN_MS = 300;
/** A connection that is silent for this long is given up. */
const ROUND_TRIP_MS = 2000;
/** A notice may have 8,000 bytes. */
const MOST_DETAIL = 6000;

interface Notice {
  topic?: string;
  tables?: string[];
  /** The same in detail, where there is room for it. */
  writes?: Write[];
}

/** Holds one connection for LISTEN, and gets a new one whenever it drops. */
export class Listener {
  private readonly id = randomUUID();
  private client?: pg.Client;
  private retry?: NodeJS.Timeout;
  private stopped = false;
  private lastTrip = Promise.resolve();
  private nextTrip?: Promise<void>;

  constructor(private readonly server: PostgresServer) {}

  async tell(session: Session, notice: Notice): Promise<void> {
    await session.execute({
      text: 'SELECT pg_notify($1, $2)',
      values: [CHANNEL, JSON.stringify({ ...notice, from: this.id })],
    });
  }

  tellOfWrites(session: Session, writes: Write[]): Promise<void> {
    const tables = [...new Set(writes.map(({ table }) => table))];
    return this.tell(session, JSON.stringify(writes).length > MOST_DETAIL ? { tables } : { tables, writes });
  }

  async start(watcher: Watcher): Promise<void> {
    const client = new pg.Client({
      ...this.server,
      application_name: LISTENER_NAME,
      query_timeout: ROUND_TRIP_MS,
      keepAlive: true,
    });
    client.on('notification', ({ payload = '{}' }) => {
      const { from, topic, tables, writes } = JSON.parse(payload) as Notice & { from: string };
      if (topic) watcher.onSignal(topic);
      else if (from !== this.id) watcher.onWrites(writes ?? tables?.map((table) => ({ table })));
    });
    // 'end' follows, and starts the recovery.
    client.on('error', () => watcher.onListening(false));
    await client.connect();
    await client.query(`LISTEN ${CHANNEL}`).catch(async (error: unknown) => {
      await client.end();
      throw error;
    });
    this.client = client;
    if (this.stopped) return client.end();
    watcher.onListening(true);
    client.once('end', () => {
      this.client = undefined;
      watcher.onListening(false);
      this.restartSoon(watcher);
    });
  }

  /**
   * PostgreSQL delivers the notices that are due before it answers a query on the same connection.
   * Callers share a round trip, but never one that left before they came.
   */
  catchUp(): Promise<void> {
    return (this.nextTrip ??= this.lastTrip =
      this.lastTrip.then(async () => {
        this.nextTrip = undefined;
        const { client } = this;
        await client?.query(';').catch((error: Error) => {
          client.emit('error', error);
          void client.end();
        });
      }));
  }

  async stop(): Promise<void> {
    this.stopped = true;
    clearTimeout(this.retry);
    await this.client?.end();
  }

  private restartSoon(watcher: Watcher): void {
    if (this.stopped) return;
    this.retry = setTimeout(
      () =>
        void this.start(watcher).then(
          () => watcher.onSignal(),
          () => this.restartSoon(watcher),
        ),
      RELISTEN_MS,
    );
  }
}
