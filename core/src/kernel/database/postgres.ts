import pLimit from 'p-limit';
import pg from 'pg';
import { Sequelize, Transaction } from 'sequelize';
import type { Driver, Execute } from './driver';
import { driverCode } from './failures';
import { CONNECT_TIMEOUT_MS, Listener } from './postgres-listener';
import type { Statement } from './sql';

const CONNECTIONS = 10;
/** The rest stay free for reads, which would otherwise queue behind writers that wait for one another's locks. */
const WRITERS = 4;
const MAX_PREPARED = 1000;
const DEADLOCK = '40P01';
const DEADLOCK_TRIES = 5;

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

export async function openPostgres(url: string): Promise<Driver> {
  const sequelize = new Sequelize(url, {
    dialect: 'postgres',
    dialectModule: pg,
    dialectOptions: { connectionTimeoutMillis: CONNECT_TIMEOUT_MS },
    logging: false,
    pool: { max: CONNECTIONS, acquire: 30_000 },
  });
  try {
    await sequelize.authenticate();
  } catch (error) {
    await sequelize.close();
    throw error;
  }

  const read: Execute = async (statement) => {
    const client = (await sequelize.connectionManager.getConnection({ type: 'read' })) as pg.Client;
    try {
      return await executeOn(client, statement);
    } finally {
      sequelize.connectionManager.releaseConnection(client);
    }
  };
  const listener = new Listener(url);
  const inTurn = pLimit(WRITERS);

  return {
    dialect: 'postgres',
    read,
    readInBackground: read,

    async transaction(work) {
      // A transaction has no effect outside the database, so the victim of a deadlock just runs again.
      for (let attempt = 1; ; attempt += 1) {
        try {
          return await inTurn(() =>
            sequelize.transaction((transaction) => {
              const connection = connectionOf(transaction);
              return work({ sequelize, transaction, execute: (statement) => executeOn(connection, statement) });
            }),
          );
        } catch (error) {
          if (driverCode(error) !== DEADLOCK || attempt === DEADLOCK_TRIES) throw error;
        }
      }
    },

    snapshot: (work) =>
      sequelize.transaction({ isolationLevel: Transaction.ISOLATION_LEVELS.REPEATABLE_READ }, (transaction) =>
        work((statement) => executeOn(connectionOf(transaction), statement)),
      ),

    maintain: async (text) => void (await read({ text, values: [] })),

    analyze: async () => void (await read({ text: 'ANALYZE', values: [] })),

    signal: (session, topic) => listener.tell(session, { topic }),
    signalWrites: (session, tables) => listener.tell(session, { tables }),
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
