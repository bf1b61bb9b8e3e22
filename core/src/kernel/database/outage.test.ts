// PostgreSQL only: SQLite has no server that could go down.
import { execFile } from 'node:child_process';
import { chmod, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import { eventually, freePort, startSite } from '@askloom/sdk/testing';
import { OPEN_SITE, testWith } from '#test/sites';
import { expectNothingLost, startWriters } from '#test/writers';

const programs = process.env.TEST_POSTGRES_BIN;

/** A server of this test's own, since it is going to be stopped. PostgreSQL refuses to run as root. */
async function startPostgres() {
  const [home, port] = await Promise.all([mkdtemp(path.join(tmpdir(), 'askloom-postgres-')), freePort()]);
  await chmod(home, 0o777);
  const run = (name, ...options) => {
    const [program, ...rest] = [
      ...(process.getuid() === 0 ? ['setpriv', '--reuid=postgres', '--regid=postgres', '--clear-groups'] : []),
      ...[path.join(programs, name), '-D', `${home}/data`, ...options],
    ];
    return promisify(execFile)(program, rest, { cwd: home });
  };
  const start = () => run('pg_ctl', 'start', '-l', `${home}/log`, '-o', `-p ${port} -k ${home} -h 127.0.0.1`);
  const stop = (mode) => run('pg_ctl', 'stop', '-m', mode);
  await run('initdb', '-U', 'askloom', '-A', 'trust', '-E', 'UTF8', '--no-sync');
  await start();
  const dispose = () => stop('immediate').finally(() => rm(home, { recursive: true }));
  return { url: `postgres://askloom:unused@127.0.0.1:${port}/postgres`, start, stop, dispose };
}

testWith(programs)(
  'while PostgreSQL restarts or crashes under load, calls get a clear 503, and then the site goes on by itself',
  async () => {
    const server = await startPostgres();
    process.env.TEST_POSTGRES_URL = server.url;
    let site, writers;
    try {
      site = await startSite(OPEN_SITE);
      writers = await startWriters(site);
      const { log } = writers;
      for (const mode of ['fast', 'immediate']) {
        await writers.progress();
        const refused = log.refusals.length;
        await server.stop(mode);
        try {
          await eventually(() => expect(log.refusals.length).toBeGreaterThan(refused + 10));
          expect((await fetch(`${site.url}/questions`)).status).toBe(503);
        } finally {
          await server.start();
        }
      }
      await writers.progress();
      await writers.stop();

      expect([log.lostConnections, ...new Set(log.refusals.map(({ code, msg }) => `${code} ${msg}`))]).toEqual([
        0,
        '503 The database is not available. Please try again in a moment.',
      ]);
      await expectNothingLost(site, log);
    } finally {
      await writers?.stop();
      await site?.dispose();
      await server.dispose();
    }
  },
  240_000,
);
