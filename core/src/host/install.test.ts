import { createHash, randomBytes } from 'node:crypto';
import { readdir, rm, writeFile } from 'node:fs/promises';
import { gzipSync } from 'node:zlib';
import { ADMIN, eventually } from '@askloom/sdk/testing';
import { archive, inside, probe, remove, stateOf, tarball, upload } from '#test/archives';
import { advanceClock, fieldError, MINUTE, newSite, switchPlugin, testOnSqlite } from '#test/sites';
import { serve } from '#test/web-server';

const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex');
const STORAGE = { permissions: ['storage'], collections: { notes: {} } };

let site;
beforeAll(async () => (site = await newSite()));

const install = (input) => site.admin.attempt('POST admin/plugin/install', input);
const traces = async () => [
  (await readdir(site.dataDir, { recursive: true })).filter((name) => !/^(askloom\.db|plugins$)/.test(name)),
  await site.visitor.call('GET plugin/status'),
];

test.each([
  ['a file that is not an archive', () => Buffer.from('hello'), 'not a .tgz'],
  ['a compressed file that is no tar', () => gzipSync('hello'), 'not a .tgz'],
  ['half an archive', () => archive('bad').subarray(0, 150), 'not a .tgz'],
  ['an archive without a manifest', () => tarball([{ path: 'package/a.txt' }]), 'no plugin.json'],
  ['a manifest that is not JSON', () => archive('bad', { files: { 'plugin.json': '{' } }), 'plugin.json is not valid'],
  ['an unknown type', () => archive('bad', { type: 'theme' }), 'type must be'],
  ['a misspelt key', () => archive('bad', { permisions: [] }), 'permisions'],
  [
    'a broken schema',
    () => archive('bad', { routes: { 'GET a': { access: 'public', input: { type: 'object', required: 1 } } } }),
    'no JSON Schema',
  ],
  [
    'a public secret',
    () =>
      archive('bad', {
        settings: {
          type: 'object',
          properties: { a: { type: 'string', title: 'A', writeOnly: true, 'x-public': true } },
        },
      }),
    'secret and public',
  ],
  [
    'a picker of spaces that cannot hold their keys',
    () =>
      archive('bad', {
        settings: { type: 'object', properties: { a: { type: 'string', title: 'A', 'x-widget': 'spaces' } } },
      }),
    'must be an array of integers',
  ],
  [
    "a page on the site's own path",
    () => archive('bad', { pages: [{ path: '/admin/x', title: 'X' }] }),
    "site's own paths",
  ],
  ['a browser half that is missing', () => archive('bad', { slots: ['footer'] }), 'no browser/remote-entry.js'],
  ['a wrong SDK range', () => archive('bad', { sdk: '^9.0.0' }), '^9.0.0'],
  ["a bundled plugin's slug", () => archive('render-markdown'), 'bundled'],
  [
    'a path that escapes',
    () => archive('bad', { extra: [{ path: 'package/../../escaped' }] }),
    'leads out of its folder',
  ],
  [
    'an absolute path',
    () => archive('bad', { extra: [{ path: `${site.dataDir}/escaped` }] }),
    'leads out of its folder',
  ],
  [
    'a symbolic link',
    () => archive('bad', { extra: [{ path: 'package/a', type: 'SymbolicLink', linkpath: '../../config.json' }] }),
    'is a link',
  ],
  [
    'a hard link',
    () => archive('bad', { extra: [{ path: 'package/a', type: 'Link', linkpath: 'package/plugin.json' }] }),
    'is a link',
  ],
  ['a file inside a file', () => archive('bad', { files: { 'server.cjs/a/b': '' } }), 'inside a file'],
  ['an archive over the limit', () => archive('bad', { files: { big: randomBytes(11 * 2 ** 20) } }), '10 MB'],
  ['one that unpacks to too much', () => archive('bad', { files: { big: Buffer.alloc(41 * 2 ** 20) } }), '40 MB'],
  [
    'too many files',
    () => archive('bad', { extra: Array.from({ length: 1000 }, (_, n) => ({ path: `package/${n}` })) }),
    '1000 files',
  ],
])('%s is refused with the reason, and leaves nothing behind', async (_, make, reason) => {
  const before = await traces();
  const { code, msg } = await upload(site, make());
  expect([Math.floor(code / 100), msg]).toEqual([4, expect.stringContaining(reason)]);
  expect(await traces()).toEqual(before);
});

test('a new plugin is inactive, and none of its code runs until it is enabled', async () => {
  const bytes = probe('fresh', {
    server: `start: () => require('fs').writeFileSync(${JSON.stringify(`${site.dataDir}/ran`)}, '')`,
  });
  expect((await upload(site, bytes)).data).toMatchObject({ slug_name: 'fresh', enabled: false, status: 'inactive' });
  expect((await site.visitor.attemptRoute('fresh', 'POST run', { code: '1' })).code).toBe(404);
  expect(await readdir(site.dataDir)).not.toContain('ran');

  await switchPlugin(site, 'fresh', true);
  expect(await inside(site.visitor, 'fresh', '1 + 1')).toBe(2);
});

test('a plugin survives a restart, also without its unpacked folder, and safe mode leaves it out', async () => {
  await site.restart({ safeMode: true });
  expect(await stateOf(site, 'fresh')).toMatchObject({ enabled: true, status: 'inactive' });
  expect((await site.visitor.attemptRoute('fresh', 'POST run', {})).code).toBe(404);
  expect(await site.admin.call('POST post/render', { content: '*a*' })).toContain('<em>');

  await site.stop();
  await rm(`${site.dataDir}/plugins`, { recursive: true });
  await site.start();
  expect(await inside(site.visitor, 'fresh', '2 + 2')).toBe(4);
});

test('removing keeps the data, and purging does not', async () => {
  const bytes = probe('keeper', STORAGE);
  const note = () => inside(site.visitor, 'keeper', "host.collection('notes').get('a')");
  await site.addPlugin(bytes);
  await inside(site.visitor, 'keeper', "host.collection('notes').put('a', { kept: true })");

  await remove(site, 'keeper', false);
  expect(await stateOf(site, 'keeper')).toBeUndefined();
  expect(await readdir(`${site.dataDir}/plugins`)).not.toContain(sha256(bytes));
  expect((await upload(site, bytes)).data.enabled).toBe(false);
  await switchPlugin(site, 'keeper', true);
  expect(await note()).toEqual({ kept: true });

  await remove(site, 'keeper', true);
  await site.addPlugin(bytes);
  expect(await note()).toBeNull();
  expect((await remove(site, 'login-password')).reason).toBe('error.plugin.fixed');
});

test("transforms run in the admin's order", async () => {
  for (const slug of ['one', 'two'])
    await site.addPlugin(
      archive(slug, { type: 'render', server: `{ render: { transform: (html) => html + '${slug} ' } }` }),
    );
  expect(await site.admin.call('POST post/render', { content: '' })).toBe('one two ');
  await site.admin.call('PUT admin/plugin/order', { slug_names: ['two'] });
  expect(await site.admin.call('POST post/render', { content: '' })).toBe('two one ');
});

test('an address is downloaded, and a checksum is checked wherever one is given', async () => {
  const bytes = archive('remote');
  const { url } = await serve({ '/remote.tgz': bytes });
  expect((await install({ url: `${url}/missing.tgz` })).msg).toContain('404');
  expect((await install({ url: `${url}/remote.tgz`, sha256: sha256('other') })).reason).toBe(
    'error.plugin.wrong_checksum',
  );
  expect((await upload(site, bytes, { sha256: 'nonsense' })).reason).toBe('error.plugin.wrong_checksum');
  expect(await stateOf(site, 'remote')).toBeUndefined();
  expect(
    (await install({ url: ` ${url}/remote.tgz `, sha256: `${sha256(bytes).toUpperCase()}  remote.tgz` })).code,
  ).toBe(200);
});

test('a new site offers the examples, and another catalogue offers upgrades', async () => {
  expect((await site.admin.call('GET admin/plugin/catalogue')).plugins).toContainEqual(
    expect.objectContaining({ slug_name: 'example-ticket', name: 'Create ticket' }),
  );
  const inChinese = await site.admin.attempt('GET admin/plugin/catalogue', undefined, {
    headers: { 'Accept-Language': 'zh-CN' },
  });
  expect(inChinese.data.plugins).toContainEqual(expect.objectContaining({ name: '创建工单' }));
  expect((await install({ slug_name: 'example-route' })).data).toMatchObject({ name: 'Guestbook', status: 'inactive' });

  const newer = archive('remote', { version: '1.1.0' });
  const entry = {
    slug_name: 'remote',
    name: 'Remote',
    description: '',
    version: '1.1.0',
    sdk: '^0.1.0',
    url: 'files/a.tgz',
    sha256: sha256(newer),
  };
  const index = JSON.stringify({
    plugins: [
      entry,
      { ...entry, version: '2.0.0', sdk: '^9' },
      { ...entry, slug_name: 'mislabelled' },
      { ...entry, slug_name: 'tampered', sha256: sha256('') },
    ],
  });
  const { url } = await serve({ '/c/index.json': index, '/c/files/a.tgz': newer, '/page': '<html>' });
  expect(await site.admin.attempt('PUT admin/plugin/catalogue', { url: `${url}/page` })).toMatchObject(
    fieldError('url'),
  );
  await site.admin.call('PUT admin/plugin/catalogue', { url: `${url}/c/index.json` });

  expect(await site.admin.call('GET admin/plugins', { status: 'outdated' })).toMatchObject([
    { slug_name: 'remote', newer_version: '1.1.0' },
  ]);
  expect((await install({ slug_name: 'mislabelled' })).msg).toContain('holds remote 1.1.0, not mislabelled');
  expect((await install({ slug_name: 'tampered' })).reason).toBe('error.plugin.wrong_checksum');
  expect((await install({ slug_name: 'remote' })).data).toMatchObject({ version: '1.1.0', status: 'inactive' });
});

test('the commands manage plugins while the site is down, and reach one that is up', async () => {
  await site.stop();
  await writeFile(`${site.dataDir}/a.tgz`, probe('offline'));
  expect((await site.run('plugin', 'install', `${site.dataDir}/a.tgz`)).stdout).toContain(
    'askloom plugin enable offline',
  );
  await site.run('plugin', 'enable', 'offline');
  expect((await site.run('plugin', 'list')).stdout).toMatch(/offline +1\.0\.0 +enabled/);
  expect(await site.run('plugin', 'disable', 'login-password')).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^error: This is the last way.*\n$/),
  });

  await site.start();
  expect(await inside(site.visitor, 'offline', '3')).toBe(3);
  await site.run('plugin', 'remove', 'offline');
  await eventually(async () => expect(await stateOf(site, 'offline')).toBeUndefined());
});

test('installing needs a recent login', async () => {
  advanceClock(site, 16 * MINUTE);
  expect((await upload(site, archive('late'))).reason).toBe('error.plugin.login_again');
  expect((await (await site.logIn(ADMIN.email)).upload('POST admin/plugin/install', archive('late'))).code).toBe(200);
});

testOnSqlite('the operator can switch installing off', async () => {
  expect((await upload(await newSite({ env: { PLUGIN_INSTALL: 'off' } }), archive('any'))).reason).toBe(
    'error.plugin.install_off',
  );
});
