import { execFileSync, spawnSync } from 'node:child_process';
import { chmod, readdir, readFile, writeFile } from 'node:fs/promises';
import { randomBytes } from 'node:crypto';
import sharp from 'sharp';
import { expectNothingLost, startWriters } from '#test/writers';
import { advanceClock, ask, HOUR, newSite, OPEN_SITE, reread, testOnSqlite, untilFound } from '#test/sites';

let site;

beforeAll(async () => (site = await newSite(OPEN_SITE)));

test('twenty SIGKILLs under write load lose nothing that was acknowledged', async () => {
  const writers = await startWriters(site);
  try {
    for (let kills = 0; kills < 20; kills += 1) {
      await writers.progress(3 + (kills % 7));
      await site.stop('SIGKILL');
      await site.start();
    }
  } finally {
    await writers.stop();
  }
  expect(writers.log.lostConnections).toBeGreaterThanOrEqual(20);
  expect(writers.log.refusals).toEqual([]);
  await expectNothingLost(site, writers.log);
}, 400_000);

/** A limit on the size of one process's files stands in for the disk, which the other tests need too. */
const limitFiles = (bytes) => execFileSync('prlimit', [`--pid=${site.pid}`, `--fsize=${bytes}:`]);

test('on a full disk writes are refused with the reason, reading goes on, and space is all that it takes to recover', async () => {
  const before = await ask(site.admin);
  const pixels = { raw: { width: 200, height: 200, channels: 3 } };
  const noise = await sharp(randomBytes(120_000), pixels).png().toBuffer();
  const upload = () => site.admin.upload('POST file', noise, { source: 'post' }, 'noise.png');
  const diskFull = { code: 503, msg: expect.stringContaining('disk is full') };
  // So that the next read wants to note that the token is in use.
  advanceClock(site, 2 * HOUR);

  limitFiles(1000);
  expect(await upload()).toMatchObject(diskFull);
  expect(await readdir(`${site.dataDir}/uploads/post`)).toEqual([]);
  const question = { title: 'No room', content: 'For an aardvark.', tags: [{ slug_name: 'support' }] };
  // PostgreSQL has a disk of its own.
  if (!site.database.url) expect(await site.admin.attempt('POST question', question)).toMatchObject(diskFull);
  expect((await fetch(`${site.url}/readyz`)).status).toBe(site.database.url ? 200 : 503);
  expect((await reread(site.admin, before)).title).toBe(before.title);
  expect((await fetch(`${site.url}/questions/${before.id}`)).status).toBe(200);

  limitFiles('unlimited');
  expect((await upload()).code).toBe(200);
  await untilFound(site.visitor, 'aardvark', await site.admin.call('POST question', question));
  expect((await site.run('check')).code).toBe(0);
});

testOnSqlite('a read-only data folder and a damaged config file each get one line, and lose nothing', async () => {
  const question = await ask(site.admin);
  await site.stop();
  // Root may write anywhere, unless it gives that up.
  const [program, ...rest] = [
    ...(process.getuid() === 0 ? ['setpriv', '--bounding-set=-dac_override'] : []),
    ...[process.execPath, process.env.ASKLOOM_BIN, 'start', '--port', '0', '--data', site.dataDir],
  ];
  const start = () => spawnSync(program, rest, { encoding: 'utf8', timeout: 60_000 });

  await chmod(site.dataDir, 0o500);
  expect(start()).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^error: Cannot write to the data folder .*\n$/),
  });
  await chmod(site.dataDir, 0o700);

  const file = `${site.dataDir}/config.json`;
  const config = await readFile(file, 'utf8');
  for (const damaged of [config.slice(0, 20), '', '{ "database": 5 }']) {
    await writeFile(file, damaged);
    expect(start()).toMatchObject({ status: 1, stderr: expect.stringMatching(/^error: .*config\.json.*\n$/) });
    expect(await readFile(file, 'utf8')).toBe(damaged);
  }
  await writeFile(file, config);
  await site.start();
  expect((await reread(site.admin, question)).title).toBe(question.title);
});
