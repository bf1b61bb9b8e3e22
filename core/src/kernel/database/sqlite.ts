import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { setTimeout as delay } from 'node:timers/promises';
import path from 'node:path';
import pLimit from 'p-limit';
import { Sequelize } from 'sequelize';
import sqlite3 from 'sqlite3';
import type { Driver } from './driver';
import { writeSafetyCopy } from './safety-copies';
import { BUSY_TIMEOUT, PRAGMAS, SqliteConnection } from './sqlite-connection';
import { POLL_MS, Poller } from './sqlite-poller';
import { SqliteWriter } from './sqlite-writer';

interface Connection extends SqliteConnection {
  sequelize: Sequelize;
}

/** A Sequelize instance of its own is the one way to a connection that stays open and keeps its PRAGMAs. */
async function connect(file: string, pragmas: string[]): Promise<Connection> {
  const sequelize = new Sequelize({ dialect: 'sqlite', dialectModule: sqlite3, storage: file, logging: false });
  const handle = (await sequelize.connectionManager.getConnection({ type: 'write' })) as sqlite3.Database;
  return Object.assign(await SqliteConnection.around(handle, pragmas), { sequelize });
}

export async function openSqlite(file: string): Promise<Driver> {
  // It holds hashes and the mail server's password. SQLite gives its side files the same mode.
  await mkdir(path.dirname(file), { recursive: true, mode: 0o700 });
  if (!existsSync(file)) await writeFile(file, '', { flag: 'a', mode: 0o600 });

  const writer = await connect(file, PRAGMAS);
  const reader = await connect(file, [...PRAGMAS, 'query_only = true']);
  const backgroundReader = await connect(file, [...PRAGMAS, 'query_only = true']);

  const writes = new SqliteWriter(writer);
  // Queries that wait behind a slow one inside SQLite would fill the thread pool.
  const inBackground = pLimit(1);
  const session = { execute: writer.execute, sequelize: writer.sequelize };
  const poller = new Poller(writer, reader);
  let wroteAt = -Infinity;

  return {
    dialect: 'sqlite',
    read: reader.execute,
    readInBackground: (statement) => inBackground(() => backgroundReader.execute(statement)),

    transaction: (work, options) => writes.transaction(() => work(session), options),

    separate: { file, lendTurn: (guest) => writes.inTurn(() => (guest.onStart(), poller.overlooking(guest))) },

    async snapshot(work) {
      const own = await connect(file, [...PRAGMAS, 'query_only = true']);
      return own
        .run('BEGIN')
        .then(() => work(own.execute))
        .finally(() => own.close());
    },

    maintain: async (text) => void (await writes.inTurn(() => writer.run(text))),

    scrub: () =>
      writes.inTurn(async () => {
        await writer.runScript('VACUUM');
        // It waits for readers, and every write waits for it.
        await writer.runScript('PRAGMA busy_timeout = 2000');
        const [checkpoint] = await writer
          .run('PRAGMA wal_checkpoint(TRUNCATE)')
          .finally(() => writer.runScript(`PRAGMA ${BUSY_TIMEOUT}`));
        if (checkpoint?.busy) throw new Error('A long read, such as a backup, still needs the log');
      }),

    // Pages that change in every batch are then copied out of the log a tenth as often.
    expectBulkWrites: () => writes.inTurn(() => writer.runScript('PRAGMA wal_autocheckpoint = 10000')),

    // The statements are written for SQLite's fixed rules, which statistics could only unsettle.
    analyze: () => Promise.resolve(),

    async signal(session, topic) {
      await session.execute({
        text: 'INSERT INTO changes VALUES ($1, 1) ON CONFLICT (topic) DO UPDATE SET version = version + 1',
        values: [topic],
      });
    },

    signalWrites: () => Promise.resolve(void (wroteAt = performance.now())),

    watch: (watcher) => poller.start(watcher),

    async tableNames() {
      const rows = await reader.run("SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'");
      return rows.map(({ name }) => String(name));
    },

    async saveSafetyCopy(label) {
      await writeSafetyCopy(file, label, (to) =>
        writes.inTurn(() => writer.execute({ text: 'VACUUM INTO $1', values: [to] })),
      );
    },

    async close() {
      poller.stop();
      // So that a site beside a command has seen its writes by the time it exits.
      await delay(Math.max(0, wroteAt + 2 * POLL_MS - performance.now()));
      await Promise.all([reader.close(), backgroundReader.close()]);
      await writes.close();
    },
  };
}
