// Another program's database, which is only read.
import { connect as connectSocket } from 'node:net';
import { connectWith, type SocketTls, type Tls } from './tls';

interface Server {
  host: string;
  port: number;
  user: string;
  password: string;
  database: string;
}

export type ForeignConfig =
  { dialect: 'sqlite'; file: string } | (Server & { dialect: 'postgres' | 'mysql'; tls: Tls });

/** Every value comes as text, since ids may be too large for a number and times may lack a zone. */
type TextRow = Record<string, string | null>;

interface Connection {
  query: (text: string) => Promise<TextRow[]>;
  close: () => Promise<unknown>;
}

const BATCH_SIZE = 1000;
const CONNECT_TIMEOUT_MS = 10_000;

const DIALECTS = {
  sqlite: {
    quote: '"',
    text: 'TEXT',
    begin: 'BEGIN',
    columns: (table: string) => `SELECT name FROM pragma_table_info('${table}')`,
  },
  postgres: {
    quote: '"',
    text: 'TEXT',
    begin: 'BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; SET LOCAL datestyle = ISO',
    columns: (table: string) =>
      `SELECT column_name AS name FROM information_schema.columns WHERE table_schema = current_schema() AND table_name = '${table}'`,
  },
  mysql: {
    quote: '`',
    text: 'CHAR',
    begin: 'START TRANSACTION WITH CONSISTENT SNAPSHOT, READ ONLY',
    columns: (table: string) =>
      `SELECT column_name AS name FROM information_schema.columns WHERE table_schema = database() AND table_name = '${table}'`,
  },
};

async function connectPostgres(server: Server, ssl: SocketTls): Promise<Connection> {
  const { Client } = (await import('pg')).default;
  const client = new Client({ ...server, ssl, connectionTimeoutMillis: CONNECT_TIMEOUT_MS });
  await client.on('error', () => undefined).connect(); // The next query fails, and says why.
  return { query: async (text) => (await client.query<TextRow>(text)).rows, close: () => client.end() };
}

async function connectMysql(server: Server, ssl: SocketTls): Promise<Connection> {
  const { createConnection } = await import('mysql2/promise');
  const client = await createConnection({
    ...server,
    charset: 'utf8mb4',
    ssl: ssl ? { ...ssl, verifyIdentity: ssl.rejectUnauthorized && !ssl.checkServerIdentity } : undefined,
    // mysql2 tells TLS of no host that is an IP address, so the certificate would be checked against "localhost".
    stream: () => Object.assign(connectSocket(server.port, server.host).setNoDelay(), { _host: server.host }),
    connectTimeout: CONNECT_TIMEOUT_MS,
  });
  return { query: async (text) => (await client.query(text))[0] as TextRow[], close: () => client.end() };
}

async function connect(config: ForeignConfig): Promise<Connection> {
  if (config.dialect === 'sqlite') {
    const { Database } = (await import('sqlite3')).default;
    const db = await new Promise<InstanceType<typeof Database>>((resolve, reject) => {
      const opened = new Database(config.file, (error) => (error ? reject(error) : resolve(opened)));
    });
    return {
      query: (text) =>
        new Promise((resolve, reject) =>
          db.all<TextRow>(text, (error, rows) => (error ? reject(error) : resolve(rows))),
        ),
      close: () => new Promise((resolve) => db.close(resolve)),
    };
  }
  const { dialect, tls, ...server } = config;
  return connectWith(tls, (ssl) => (dialect === 'postgres' ? connectPostgres : connectMysql)(server, ssl));
}

/** Sees the database as it was at one moment. The names that it is given come from code. */
export class ForeignDatabase {
  private constructor(
    private readonly connection: Connection,
    private readonly dialect: (typeof DIALECTS)[keyof typeof DIALECTS],
  ) {}

  static async open(config: ForeignConfig): Promise<ForeignDatabase> {
    const connection = await connect(config);
    await connection.query(DIALECTS[config.dialect].begin);
    return new ForeignDatabase(connection, DIALECTS[config.dialect]);
  }

  /** None for a table that does not exist. */
  async columnsOf(table: string): Promise<string[]> {
    return (await this.connection.query(this.dialect.columns(table))).map(({ name }) => String(name));
  }

  async count(table: string): Promise<number> {
    const [row] = await this.connection.query(`SELECT count(*) AS total FROM ${this.quoted(table)}`);
    return Number(row?.total);
  }

  /** In batches, by the integer column `id`, which must be among the columns. */
  async *rowsOf(table: string, columns: string[]): AsyncGenerator<TextRow[]> {
    const selection = columns.map(
      (name) => `CAST(${this.quoted(name)} AS ${this.dialect.text}) AS ${this.quoted(name)}`,
    );
    for (let after = 0n; ;) {
      const rows = await this.connection.query(
        `SELECT ${selection.join(', ')} FROM ${this.quoted(table)} AS source WHERE source.id > ${after} ORDER BY source.id LIMIT ${BATCH_SIZE}`,
      );
      const last = rows.at(-1)?.id;
      if (!last) return;
      yield rows;
      after = BigInt(last);
    }
  }

  async close(): Promise<void> {
    await this.connection.close();
  }

  private quoted(name: string): string {
    return this.dialect.quote + name + this.dialect.quote;
  }
}
