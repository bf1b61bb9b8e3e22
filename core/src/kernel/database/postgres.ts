import pg from 'pg';
import { Sequelize, Transaction } from 'sequelize';
import { WorkQueue } from '../work-queue';
import { type Driver, type Execute, MAX_WAITING_WRITES, type PostgresConfig } from './driver';
import { driverCode } from './failures';
import { type PostgresServer, splitAddress } from './postgres-address';
import { Listener } from './postgres-listener';
import { separatePools } from './postgres-separate';
import type { Statement } from './sql';
import { LIFT_TIMEOUTS, SET_TIMEOUTS } from './postgres-timeouts';
import { connectWith } from './tls';

const CONNECT_TIMEOUT_MS = 5000;
const CONNECTIONS = 10;
/** The rest stay free for reads, which would otherwise queue behind writers that wait for one another's locks. */
const WRITERS = 4;
const MAX_PREPARED = 1000;
/** How often a transaction is tried, by the code that it fails with: a deadlock, or a lock's timeout. */
const TRIES: Record<string, number | undefined> = { '40P01': 5, '55P03': 4 };

// Times and counts are bigints, which pg returns as text. All of ours fit a number.
const types = new pg.TypeOverrides();
types.setTypeParser(pg.types.builtins.INT8, Number);

const preparedNames = new Map<string, string>();

async function executeOn(client: pg.Client, { text, values }: Statement): ReturnType<Execute> {
  if (!preparedNames.has(text) && preparedNames.size < MAX_PREPARED) preparedNames.set(text, `s${preparedNames.size}`);
  const result = await client.query<Record<string, unknown>>({ name: preparedNames.get(text), text, values, types });
  return result.rows;
}

const connectionOf = (transaction: Transaction): pg.Client =>
  (transaction as Transaction & { connection: pg.Client }).connection;

async function openPool({ connectionString, ...dialectOptions }: PostgresServer): Promise<Sequelize> {
  const sequelize = new Sequelize(connectionString, {
    dialect: 'postgres',
    dialectModule: pg,
    dialectOptions,
    logging: false,
    pool: { max: CONNECTIONS, acquire: 30_000 },
    hooks: { afterConnect: async (client) => void (await (client as pg.Client).query(SET_TIMEOUTS)) },
  });
  try {
    await sequelize.authenticate();
  } catch (error) {
    await sequelize.close();
    throw error;
  }
  return sequelize;
}

export async function openPostgres(config: PostgresConfig): Promise<Driver> {
  const { connectionString, tls } = splitAddress(config);
  // The first connection settles whether TLS is used, and all later ones do the same.
  const { server, sequelize } = await connectWith(tls, async (ssl) => {
    const tried = { connectionString, ssl, connectionTimeoutMillis: CONNECT_TIMEOUT_MS };
    return { server: tried, sequelize: await openPool(tried) };
  });

  const read: Execute = async (statement) => {
    const client = (await sequelize.connectionManager.getConnection({ type: 'read' })) as pg.Client;
    try {
      return await executeOn(client, statement);
    } finally {
      sequelize.connectionManager.releaseConnection(client);
    }
  };
  const listener = new Listener(server);
  const writes = new WorkQueue({ atOnce: WRITERS, maxWaiting: MAX_WAITING_WRITES });

  const snapshot: Driver['snapshot'] = (work) =>
    sequelize.transaction({ isolationLevel: Transaction.ISOLATION_LEVELS.REPEATABLE_READ }, async (transaction) => {
      const connection = connectionOf(transaction);
      // It locks no row, so however long it takes or idles, no writer waits for it.
      await connection.query(`${LIFT_TIMEOUTS}; SET LOCAL idle_in_transaction_session_timeout = 0`);
      return work((statement) => executeOn(connection, statement));
    });

  return {
    dialect: 'postgres',
    read,
    readInBackground: read,

    async transaction(work, { unsynced } = {}) {
      // A transaction has no effect outside the database, so one that could not get a lock just runs again.
      for (let attempt = 1; ; attempt += 1) {
        try {
          return await writes.run(() =>
            sequelize.transaction(async (transaction) => {
              const connection = connectionOf(transaction);
              if (unsynced) await connection.query('SET LOCAL synchronous_commit = off');
              return work({ sequelize, transaction, execute: (statement) => executeOn(connection, statement) });
            }),
          );
        } catch (error) {
          if (attempt >= (TRIES[driverCode(error) ?? ''] ?? 1)) throw error;
        }
      }
    },

    separate: { connect: () => separatePools(server, types, read) },

    snapshot,

    maintain: async (text) => void (await read({ text, values: [] })),

    analyze: async () => void (await snapshot((execute) => execute({ text: 'ANALYZE', values: [] }))),

    signal: (session, topic) => listener.tell(session, { topic }),
    signalWrites: (session, writes) => listener.tellOfWrites(session, writes),
    watch: (watcher) => listener.start(watcher),
    catchUp: () => listener.catchUp(),

    async tableNames() {
      const rows = await read({
        text: 'SELECT tablename FROM pg_tables WHERE schemaname = current_schema()',
        values: [],
      });
      return rows.map(({ tablename }) => String(tablename));
    },

    saveSafetyCopy: () => Promise.resolve(),

    async close() {
      await listener.stop();
      await sequelize.close();
    },
  };
}
