import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { eventually } from '@askloom/sdk/testing';
import { inside, isAlive, probe, stateOf, upload } from '#test/archives';
import { newSite, switchPlugin, testOnSqlite } from '#test/sites';

/** Makes the site collect its garbage and print its heap's size when it gets SIGUSR2. */
const HEAP_REPORTER = "process.on('SIGUSR2',()=>{gc();gc();console.log('heap',process.memoryUsage().heapUsed)})";

const SETTINGS = (name) => ({ type: 'object', properties: { [name]: { type: 'string', title: name } } });

let site, slug;
let serial = 0;

beforeAll(async () => {
  site = await newSite({
    env: { NODE_OPTIONS: `--expose-gc --import=data:text/javascript,${encodeURIComponent(HEAP_REPORTER)}` },
  });
});

const version = (number, more = {}) =>
  probe(slug, {
    version: `${number}.0.0`,
    permissions: ['storage'],
    collections: { notes: {} },
    settings: SETTINGS('colour'),
    ...more,
  });

/** A second version, whose migration rewrites a note and renames a setting before it goes on with `rest`. */
const migrating = (rest = '') =>
  version(2, {
    data_version: 1,
    settings: SETTINGS('color'),
    server: `migrations: { async 1(host, settings) {
      await host.collection('notes').put('a', { text: 'migrated' });
      settings.color = settings.colour;
      delete settings.colour;
      ${rest}
    } }`,
  });

const run = (expression) => inside(site.visitor, slug, expression);
const dataNow = () =>
  run("({ ...host.settings, notes: (await host.collection('notes').find()).map(({ document }) => document.text) })");
const rollBack = (more = {}) => site.admin.attempt('POST admin/plugin/rollback', { plugin_slug_name: slug, ...more });

const ORIGINAL = { colour: 'red', notes: ['original'] };

beforeEach(async () => {
  slug = `notes${(serial += 1)}`;
  await site.addPlugin(version(1), { colour: 'red' });
  await run("host.collection('notes').put('a', { text: 'original' })");
});

afterEach(() => site && switchPlugin(site, slug, false));

test('an upgrade without a migration keeps the data, and so does its rollback', async () => {
  expect((await upload(site, version(2))).data).toMatchObject({
    version: '2.0.0',
    status: 'active',
    previous: { version: '1.0.0', loses_data: false },
  });
  await run("host.collection('notes').put('b', { text: 'newer' })");
  await rollBack();
  expect(await stateOf(site, slug)).toMatchObject({ version: '1.0.0', status: 'active' });
  expect((await dataNow()).notes).toEqual(['original', 'newer']);
  expect((await rollBack()).reason).toBe('error.plugin.no_previous');
});

test('a rollback across a migration restores the data from before it', async () => {
  expect((await upload(site, migrating())).data.previous.loses_data).toBe(true);
  await run("host.collection('notes').put('b', { text: 'newer' })");
  expect(await dataNow()).toEqual({ color: 'red', notes: ['migrated', 'newer'] });
  expect((await upload(site, version(3))).reason).toBe('error.plugin.newer_data');

  await rollBack();
  expect(await dataNow()).toEqual(ORIGINAL);
});

test.each([
  ['throws in its migration', () => migrating("throw new Error('Bad row')"), 'Bad row'],
  ['exits in its migration', () => migrating('process.exit(3)'), 'code 3'],
  ['lacks a migration', () => version(2, { data_version: 1 }), 'no migration 1'],
  [
    'writes, and then fails to start',
    () =>
      version(2, {
        server: "async start(host) { await host.collection('notes').delete('a'); throw new Error('Unwell') }",
      }),
    'Unwell',
  ],
])('an upgrade that %s leaves the old version running on its old data', async (_, make, reason) => {
  const pid = await run('process.pid');
  expect(await upload(site, make())).toMatchObject({
    reason: 'error.plugin.upgrade_failed',
    msg: expect.stringContaining(reason),
  });
  expect(await stateOf(site, slug)).toMatchObject({ version: '1.0.0', status: 'active' });
  expect([await run('process.pid'), await dataNow()]).toEqual([pid, ORIGINAL]);
});

test('an upgrade during which the server is killed leaves the old version on its old data, and no process', async () => {
  const marker = `${site.dataDir}/migrating`;
  const pid = await run('process.pid');
  const upgrade = upload(
    site,
    migrating(
      `require('fs').writeFileSync(${JSON.stringify(`${marker}-`)} + process.pid, ''); require('fs').writeFileSync(${JSON.stringify(marker)}, ''); for (;;);`,
    ),
  ).catch(() => 'cut off');
  await eventually(() => expect(existsSync(marker)).toBe(true));
  await site.stop('SIGKILL');
  expect(await upgrade).toBe('cut off');

  const spinning = Number((await readdir(site.dataDir)).find((name) => name.startsWith('migrating-')).split('-')[1]);
  await eventually(() => expect([pid, spinning].filter(isAlive)).toEqual([]));
  await site.start();
  expect(await stateOf(site, slug)).toMatchObject({ version: '1.0.0', status: 'active' });
  expect(await dataNow()).toEqual(ORIGINAL);
  expect((await readdir(`${site.dataDir}/plugins`)).join()).not.toContain('scratch');
  expect((await upload(site, migrating())).code).toBe(200);
});

test('an inactive plugin migrates when it is enabled, and can go back if that fails', async () => {
  await switchPlugin(site, slug, false);
  await upload(site, migrating("throw new Error('Bad row')"));
  await switchPlugin(site, slug, true);
  expect(await stateOf(site, slug)).toMatchObject({
    status: 'failing',
    last_error: expect.stringContaining('Bad row'),
  });
  await rollBack();
  expect(await dataNow()).toEqual(ORIGINAL);

  await switchPlugin(site, slug, false);
  await site.addPlugin(migrating());
  expect(await dataNow()).toEqual({ color: 'red', notes: ['migrated'] });
});

test("a stored setting that the new version's schema refuses gives way to the default, until a rollback", async () => {
  await upload(
    site,
    version(2, {
      settings: { type: 'object', properties: { colour: { type: 'integer', title: 'Colour', default: 7 } } },
    }),
  );
  expect(await run('host.settings')).toEqual({ colour: 7 });
  await rollBack();
  expect(await run('host.settings')).toEqual({ colour: 'red' });
});

test('an upgrade that wants more asks again', async () => {
  const greedy = version(2, { permissions: ['storage', 'http'], origins: ['https://cdn.example'] });
  for (const accept of ['', 'http']) {
    expect(await upload(site, greedy, { accept })).toMatchObject({
      reason: 'error.plugin.consent_required',
      data: { permissions: ['http'], origins: ['https://cdn.example'] },
    });
  }
  const policy = async () => (await fetch(site.url)).headers.get('content-security-policy');
  expect(await policy()).not.toContain('cdn.example');
  expect((await upload(site, greedy, { accept: 'http, https://cdn.example' })).data.version).toBe('2.0.0');
  expect(await policy()).toMatch(/script-src [^;]*cdn\.example/);
});

test('no request is dropped and no write is lost while versions change', async () => {
  let written = 0;
  let changing = true;
  const writers = [1, 2, 3].map(async () => {
    while (changing) expect(await run(`host.collection('notes').put('n${(written += 1)}', {})`)).toBeNull();
  });
  const changes = async () => [
    (await upload(site, version(3))).code,
    (await rollBack()).code,
    (await upload(site, migrating())).code,
  ];
  const [codes] = await Promise.all([changes().finally(() => (changing = false)), ...writers]);
  expect(codes).toEqual([200, 200, 200]);
  expect(await run("host.collection('notes').count()")).toBe(written + 1);
});

testOnSqlite(
  'fifty upgrades in a row leave no process or folder over, and the memory flat',
  async () => {
    const heap = async () => {
      const reports = () => [...site.output.stdout.matchAll(/heap (\d+)/g)];
      const before = reports().length;
      process.kill(site.pid, 'SIGUSR2');
      return eventually(() => Number(reports()[before][1]));
    };
    // Each version brings a megabyte of strings, so keeping even a few of them would show.
    const heavy = (number) =>
      version(number, {
        server: 'start: (host) => host.log.info(String(process.pid))',
        files: { 'locales/en_US.json': JSON.stringify({ text: `${number} `.repeat(350_000) }) },
      });

    for (const number of [10, 11, 12]) await upload(site, heavy(number));
    const [before, folders] = [await heap(), (await readdir(`${site.dataDir}/plugins`)).length];
    for (let number = 13; number < 63; number += 1) {
      expect((await upload(site, heavy(number))).code).toBe(200);
      await site.admin.call('PUT admin/plugin/config', { plugin_slug_name: slug, config_fields: { colour: 'blue' } });
    }

    const { log } = await site.admin.call('GET admin/plugin/activity', { plugin_slug_name: slug });
    const pids = log.map(({ message }) => Number(message));
    expect(pids.length).toBeGreaterThanOrEqual(100);
    const current = await run('process.pid');
    await eventually(() => expect(pids.filter(isAlive)).toEqual([current]));
    expect(await readdir(`${site.dataDir}/plugins`)).toHaveLength(folders);
    expect((await heap()) - before).toBeLessThan(5 * 2 ** 20);
  },
  300_000,
);
