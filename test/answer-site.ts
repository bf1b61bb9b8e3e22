// Writes the data folder and the database of an Apache Answer site.
import { randomBytes } from 'node:crypto';
import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import mysql from 'mysql2/promise';
import pg from 'pg';
import sqlite3 from 'sqlite3';
import { newFolder } from './dumps';

import { PIXEL, tablesOf, json } from './answer-rows';

function typeOf(name, value, driver) {
  if (/_at$|_until$/.test(name)) return driver === 'mysql' ? 'DATETIME' : 'TIMESTAMP';
  if (typeof value === 'boolean') return 'BOOLEAN';
  return typeof value === 'number' || (/(^|_)id$/.test(name) && name !== 'invite_user_id') ? 'BIGINT' : 'TEXT';
}

function* statementsOf(driver, version) {
  const quoted = (name) => (driver === 'mysql' ? `\`${name}\`` : `"${name}"`);
  const literal = (value) =>
    typeof value === 'string'
      ? driver === 'mysql'
        ? mysql.escape(value)
        : `'${value.replaceAll("'", "''")}'`
      : String(value);
  // The same moment: SQLite holds UTC, and the others the time in Shanghai.
  const created_at = driver === 'sqlite3' ? '2024-03-01 04:00:00' : '2024-03-01 12:00:00';
  for (const [table, given] of Object.entries(tablesOf(version))) {
    const rows = given.map((row, index) => ({ id: index + 1, created_at, ...row }));
    const columns = Object.entries(Object.assign({}, ...rows)).map(
      ([name, value]) => `${quoted(name)} ${typeOf(name, value, driver)}`,
    );
    yield `CREATE TABLE ${quoted(table)} (${columns.join(', ')}, PRIMARY KEY (id))`;
    for (const row of rows)
      yield `INSERT INTO ${quoted(table)} (${Object.keys(row).map(quoted).join(', ')}) VALUES (${Object.values(row).map(literal).join(', ')})`;
  }
}

const cleanUps = [];
afterAll(() => Promise.all(cleanUps.map((cleanUp) => cleanUp())));

const CREATORS = {
  async sqlite3(dir, statements) {
    const db = new sqlite3.Database(path.join(dir, 'answer.db'));
    await new Promise((resolve, reject) =>
      db.exec(statements.join(';'), (error) => (error ? reject(error) : db.close(resolve))),
    );
    return '/data/answer.db';
  },
  async postgres(_dir, statements, name) {
    const url = new URL(process.env.TEST_POSTGRES_URL);
    const run = async (address, text) => {
      const client = new pg.Client(address.href);
      await client.connect();
      await client.query(text).finally(() => client.end());
    };
    await run(url, `CREATE DATABASE ${name}`);
    cleanUps.push(() => run(url, `DROP DATABASE ${name} WITH (FORCE)`));
    await run(Object.assign(new URL(url), { pathname: name }), statements.join(';'));
    return `host=${url.hostname} port=${url.port} user=${url.username} password='${decodeURIComponent(url.password)}' dbname=${name} sslmode=disable`;
  },
  async mysql(_dir, statements, name) {
    const url = new URL(process.env.TEST_MYSQL_URL);
    const client = await mysql.createConnection({ uri: url.href, charset: 'utf8mb4' });
    cleanUps.push(() => client.query(`DROP DATABASE ${name}`).finally(() => client.end()));
    for (const statement of [`CREATE DATABASE ${name} CHARACTER SET utf8mb4`, `USE ${name}`, ...statements])
      await client.query(statement);
    return `${url.username}:${decodeURIComponent(url.password)}@tcp(${url.host})/${name}`;
  },
};

/** Returns its data folder. */
export async function writeAnswerSite(driver, version = 24) {
  const dir = await newFolder();
  const connection = await CREATORS[driver](
    dir,
    [...statementsOf(driver, version)],
    `answer_${randomBytes(6).toString('hex')}`,
  );
  const files = {
    'conf/config.yaml': `data:\n  database:\n    driver: ${driver}\n    connection: ${json(connection)}\nservice_config:\n  upload_path: /data/uploads\n`,
    'uploads/post/Shot.png': PIXEL,
    'uploads/avatar/Max.png': PIXEL,
    'uploads/branding/Logo.png': PIXEL,
    'uploads/files/post/Doc1.pdf': 'The notes',
  };
  for (const [name, content] of Object.entries(files)) {
    await mkdir(path.dirname(path.join(dir, name)), { recursive: true });
    await writeFile(path.join(dir, name), content);
  }
  return dir;
}
