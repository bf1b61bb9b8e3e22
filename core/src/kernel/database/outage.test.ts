// PostgreSQL only: SQLite has no server that could go down.
import { eventually, startSite } from '@askloom/sdk/testing';
import { POSTGRES_PROGRAMS, startPostgres } from '#test/postgres-server';
import { OPEN_SITE, testWith } from '#test/sites';
import { expectNothingLost, startWriters } from '#test/writers';

testWith(POSTGRES_PROGRAMS)(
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
