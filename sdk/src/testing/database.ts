import { randomBytes } from 'node:crypto';
import pg from 'pg';
import type { DatabaseInput } from '../contract';

export interface TestDatabase {
  /** As the wizard takes it. */
  input: DatabaseInput;
  /** Undefined for SQLite, whose file lies in the data folder. */
  url?: string;
  drop(): Promise<void>;
}

async function runOn(url: string, statement: string): Promise<void> {
  const client = new pg.Client(url);
  await client.connect();
  await client.query(statement).finally(() => client.end());
}

/** An empty database: SQLite, or with `TEST_DATABASE=postgres` a new one on the server at `TEST_POSTGRES_URL`. */
export async function createTestDatabase(dialect = process.env.TEST_DATABASE): Promise<TestDatabase> {
  if (dialect !== 'postgres') return { input: { db_type: 'sqlite3' }, drop: () => Promise.resolve() };

  const server = process.env.TEST_POSTGRES_URL;
  if (!server) throw new Error('TEST_DATABASE=postgres needs TEST_POSTGRES_URL');
  const name = `askloom_test_${randomBytes(6).toString('hex')}`;
  await runOn(server, `CREATE DATABASE ${name}`);

  const url = Object.assign(new URL(server), { pathname: name });
  const [user, password] = [url.username, url.password].map(decodeURIComponent);
  return {
    input: { db_type: 'postgres', db_host: url.host, db_name: name, db_username: user, db_password: password },
    url: url.href,
    drop: () => runOn(server, `DROP DATABASE ${name} WITH (FORCE)`),
  };
}
