// PostgreSQL only: SQLite has no connection to encrypt.
import { readFileSync } from 'node:fs';
import { runAskloom } from '@askloom/sdk/testing';
import { writeAnswerSite } from '#test/answer-site';
import { newFolder } from '#test/dumps';
import { POSTGRES_PROGRAMS, startPostgres } from '#test/postgres-server';
import { ask, fieldError, newSite, testWith, untilFound } from '#test/sites';
import { openDatabase, sql } from '.';
import { splitAddress } from './postgres-address';

const testWithServer = testWith(POSTGRES_PROGRAMS);

let server, ca;
beforeAll(async () => {
  if (!POSTGRES_PROGRAMS) return;
  server = await startPostgres({
    tlsRules: [
      'host either all 127.0.0.1/32 trust',
      'hostnossl clear all 127.0.0.1/32 trust',
      'hostssl clear all 127.0.0.1/32 reject',
      'hostssl certified all 127.0.0.1/32 cert',
      'hostssl all all 127.0.0.1/32 trust',
    ],
  });
  // The test's sites and sources are made there too.
  process.env.TEST_POSTGRES_URL = `${server.url}?sslmode=no-verify`;
  ca = readFileSync(`${server.home}/ca.pem`, 'utf8');
  const db = await openDatabase({ dialect: 'postgres', url: server.url });
  for (const name of ['either', 'clear', 'certified', 'restored']) await db.driver.maintain(`CREATE DATABASE ${name}`);
  await db.close();
});

/** From a host, a database and a query, in which ~ is the folder of the certificates. */
const addressOf = (path) =>
  `postgres://askloom:hunter2@${path.replace('/', `:${server.port}/`).replaceAll('~', server.home)}`;

/** "encrypted", "in clear", or why there is no connection. */
async function outcomeOf(path) {
  try {
    const db = await openDatabase({ dialect: 'postgres', url: addressOf(path) });
    const [isEncrypted] = await db
      .values(sql`SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()`)
      .finally(() => db.close());
    return isEncrypted ? 'encrypted' : 'in clear';
  } catch (error) {
    return error.message;
  }
}

const UNTRUSTED = 'Give the CA certificate';

testWithServer.each([
  ['127.0.0.1/either', 'encrypted'],
  ['127.0.0.1/either?sslmode=disable', 'in clear'],
  ['127.0.0.1/postgres?sslmode=disable', 'The server may accept only TLS'],
  ['127.0.0.1/either?sslmode=allow', 'in clear'],
  ['127.0.0.1/postgres?sslmode=allow', 'encrypted'],
  ['127.0.0.1/clear?sslmode=prefer', 'in clear'],
  ['127.0.0.1/absent?sslmode=prefer', 'database "absent" does not exist'],
  ['127.0.0.1/clear?sslmode=require', 'pg_hba.conf rejects connection'],
  ['127.0.0.1/either?sslmode=require', 'encrypted'],
  ['127.0.0.1/either?sslmode=require&uselibpqcompat=true', 'encrypted'],
  ['127.0.0.1/either?sslmode=no-verify', 'encrypted'],
  ['127.0.0.1/either?sslmode=require&sslrootcert=~/other-ca.pem', UNTRUSTED],
  ['localhost/either?sslmode=verify-ca&sslrootcert=~/ca.pem', 'encrypted'],
  ['127.0.0.1/either?sslmode=verify-ca', UNTRUSTED],
  ['127.0.0.1/either?sslmode=verify-full&sslrootcert=~/ca.pem', 'encrypted'],
  ['localhost/either?sslmode=verify-full&sslrootcert=~/ca.pem', 'Connect to a host that the certificate names'],
  ['127.0.0.1/either?sslmode=verify-full', UNTRUSTED],
  ['127.0.0.1/either?ssl=true', UNTRUSTED],
  ['127.0.0.1/either?sslrootcert=system', UNTRUSTED],
  ['127.0.0.1/either?sslrootcert=~/other-ca.pem', UNTRUSTED],
  ['127.0.0.1/either?sslrootcert=~/absent.pem', 'cannot read the file that sslrootcert names'],
  ['127.0.0.1/either?sslrootcert=~/hba', 'not in PEM format'],
  ['127.0.0.1/either?sslmode=required', 'sslmode must be one of'],
  ['127.0.0.1/certified', 'requires a valid client certificate'],
  ['127.0.0.1/certified?sslcert=~/client.pem&sslkey=~/client.key', 'encrypted'],
])('%s: %s', async (path, expected) => {
  const outcome = await outcomeOf(path);
  expect(outcome).toContain(expected);
  expect(outcome).not.toContain('hunter2');
});

test('PGSSLMODE stands in for the parameter, and a socket needs no TLS', () => {
  const modeOf = (url) => splitAddress({ dialect: 'postgres', url }, { PGSSLMODE: 'require' }).tls.mode;
  expect(modeOf('postgres://db.example.org/askloom')).toBe('require');
  expect(modeOf('postgres://db.example.org/askloom?sslmode=verify-full')).toBe('verify-full');
  expect(modeOf('postgres:///askloom?host=/run/postgresql')).toBe('disable');
});

testWithServer(
  'a site is installed, imported into, searched, backed up and restored with a private CA',
  async () => {
    const site = await newSite({ install: false });
    const check = (more) => site.visitor.attempt('POST installation/db/check', { ...site.database.input, ...more });
    expect((await check({ db_ssl_mode: 'verify-full' })).msg).toContain(UNTRUSTED);
    expect(await check({ db_ssl_mode: 'verify-full', db_ssl_ca: 'ca.pem' })).toMatchObject(fieldError('db_ssl_ca'));
    Object.assign(site.database.input, { db_ssl_mode: 'verify-full', db_ssl_ca: ca.replace(/^/gm, '  ') });
    await site.install();

    const source = await writeAnswerSite('postgres');
    const connection = /connection: "(.*)sslmode=disable/.exec(readFileSync(`${source}/conf/config.yaml`, 'utf8'))[1];
    const importing = (...more) =>
      site.run('import', 'answer', source, '--connection', `${connection}sslmode=verify-full`, ...more);
    expect(await importing()).toMatchObject({ code: 1, stderr: expect.stringContaining(UNTRUSTED) });
    expect(await importing('--ca', `${server.home}/ca.pem`)).toMatchObject({ code: 0 });

    // The search plugin's SQL and the listener have connections of their own, and the server takes none in clear.
    const admin = await site.logIn(site.admin.email);
    await untilFound(admin, 'handshake', await ask(admin, { title: 'A handshake', tags: ['tls'] }));

    const [archive, folder] = [`${await newFolder()}/site.tar.gz`, await newFolder()];
    expect(await site.run('backup', archive)).toMatchObject({ code: 0 });
    const env = { DATABASE_URL: addressOf('127.0.0.1/restored?sslmode=verify-full'), DATABASE_CA: ca };
    expect(await runAskloom(['restore', archive, '--data', folder], env)).toMatchObject({ code: 0 });
    // The new config file has the CA.
    expect(await runAskloom(['check', '--data', folder])).toMatchObject({ code: 0 });
  },
  240_000,
);

testWithServer('a server without TLS is used only by the modes that allow it', async () => {
  await server.stop('fast');
  await server.start('-c ssl=off');
  try {
    expect(await outcomeOf('127.0.0.1/either')).toBe('in clear');
    expect(await outcomeOf('127.0.0.1/either?sslmode=require')).toContain('The server offers no TLS');
  } finally {
    await server.stop('fast');
    await server.start();
  }
});

// Last, since the helpers drop their databases first.
afterAll(() => server?.dispose());
