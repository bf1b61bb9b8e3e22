import { existsSync } from 'node:fs';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { setTimeout as delay } from 'node:timers/promises';
import path from 'node:path';
import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import { Sequelize } from 'sequelize';
import sqlite3 from 'sqlite3';
import type { Driver, Execute } from './driver';

const POLL_MS = 100;

// FULL makes a commit durable before it returns. The timeout is for a command run beside a live site.
const PRAGMAS = ['busy_timeout = 15000', 'journal_mode = WAL', 'synchronous = FULL'];

interface Connection {
  sequelize: Sequelize;
  execute: Execute;
  run: (text: string) => Promise<Record<string, unknown>[]>;
  close: () => Promise<void>;
}

/** A Sequelize instance of its own is the one way to a connection that stays open and keeps its PRAGMAs. */
async function connect(file: string, pragmas: string[]): Promise<Connection> {
  const sequelize = new Sequelize({ dialect: 'sqlite', dialectModule: sqlite3, storage: file, logging: false });
  const handle = (await sequelize.connectionManager.getConnection({ type: 'write' })) as sqlite3.Database;
  const prepared = new LRUCache<string, sqlite3.Statement>({ max: 500, dispose: (statement) => statement.finalize() });

  const prepare = (text: string): Promise<sqlite3.Statement> =>
    new Promise((resolve, reject) => {
      const statement = handle.prepare(text.replace(/\$(?=\d)/g, '?'), (error) => {
        if (error) return reject(error);
        prepared.set(text, statement);
        resolve(statement);
      });
    });

  const execute: Execute = async ({ text, values }) => {
    const statement = prepared.get(text) ?? (await prepare(text));
    return new Promise((resolve, reject) => {
      statement.all<Record<string, unknown>>(values, (error, rows) => (error ? reject(error) : resolve(rows)));
    });
  };
  const run: Connection['run'] = (text) => execute({ text, values: [] });
  const close = async (): Promise<void> => {
    prepared.clear();
    await sequelize.close();
  };

  try {
    for (const pragma of pragmas) await run(`PRAGMA ${pragma}`);
  } catch (error) {
    await close();
    throw error;
  }
  return { sequelize, execute, run, close };
}

export async function openSqlite(file: string): Promise<Driver> {
  // It holds hashes and the mail server's password. SQLite gives its side files the same mode.
  await mkdir(path.dirname(file), { recursive: true, mode: 0o700 });
  if (!existsSync(file)) await writeFile(file, '', { flag: 'a', mode: 0o600 });

  const writer = await connect(file, PRAGMAS);
  const reader = await connect(file, [...PRAGMAS, 'query_only = true']);
  const backgroundReader = await connect(file, [...PRAGMAS, 'query_only = true']);

  // Writers that wait inside SQLite fill the thread pool and stall the process, so they wait here.
  const inTurn = pLimit(1);
  let poll: NodeJS.Timeout | undefined;
  let [wroteAt, isClosed] = [-Infinity, false];

  return {
    dialect: 'sqlite',
    read: reader.execute,
    readInBackground: backgroundReader.execute,

    transaction: (work) =>
      inTurn(async () => {
        await writer.run('BEGIN IMMEDIATE');
        try {
          const result = await work(writer);
          await writer.run('COMMIT');
          return result;
        } catch (error) {
          // After some failures, a full disk for one, SQLite has already rolled back.
          await writer.run('ROLLBACK').catch(() => undefined);
          throw error;
        }
      }),

    async snapshot(work) {
      const own = await connect(file, [...PRAGMAS, 'query_only = true']);
      return own
        .run('BEGIN')
        .then(() => work(own.execute))
        .finally(own.close);
    },

    maintain: async (text) => void (await inTurn(() => writer.run(text))),

    // The statements are written for SQLite's fixed rules, which statistics could only unsettle.
    analyze: () => Promise.resolve(),

    async signal(session, topic) {
      await session.execute({
        text: 'INSERT INTO changes VALUES ($1, 1) ON CONFLICT (topic) DO UPDATE SET version = version + 1',
        values: [topic],
      });
    },

    signalWrites: () => Promise.resolve(void (wroteAt = performance.now())),

    async watch(watcher) {
      const seen = new Map<unknown, unknown>();
      const changedTopics = async (): Promise<string[]> => {
        const rows = await reader.run('SELECT topic, version FROM changes');
        const changed = rows.filter(({ topic, version }) => seen.get(topic) !== version);
        for (const { topic, version } of changed) seen.set(topic, version);
        return changed.map(({ topic }) => String(topic));
      };
      // On the writer's connection, this changes only with another process's commit.
      let dataVersion: unknown;
      const look = async (): Promise<string[]> => {
        const [{ data_version: now } = {}] = await writer.run('PRAGMA data_version');
        if (now === dataVersion) return [];
        watcher.onWrites();
        const topics = await changedTopics();
        dataVersion = now;
        return topics;
      };
      await look();
      watcher.onListening(true);
      // One at a time, and one that fails loses nothing: the next compares the same versions.
      const lookLater = (): void => {
        if (isClosed) return;
        poll = setTimeout(
          () =>
            void look()
              .then(
                (topics) => topics.forEach((topic) => watcher.onSignal(topic)),
                () => undefined,
              )
              .then(lookLater),
          POLL_MS,
        );
      };
      lookLater();
    },

    async tableNames() {
      const rows = await reader.run("SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'");
      return rows.map(({ name }) => String(name));
    },

    async saveSafetyCopy(label) {
      const copy = `${file}.${label}`;
      await rm(copy, { force: true });
      await inTurn(() => writer.execute({ text: 'VACUUM INTO $1', values: [copy] }));
    },

    async close() {
      isClosed = true;
      clearTimeout(poll);
      // So that a site beside a command has seen its writes by the time it exits.
      await delay(Math.max(0, wroteAt + 2 * POLL_MS - performance.now()));
      await Promise.all([reader.close(), backgroundReader.close()]);
      await inTurn(writer.close);
    },
  };
}
