import { randomUUID } from 'node:crypto';
import path from 'node:path';
import { parseManifest } from '@askloom/sdk/contract';
import { conformanceSuite, eventually, freePort } from '@askloom/sdk/testing';
import { answer, ask, newSite, OPEN_SITE, searchIds, switchPlugin, testWith, untilFound } from '#test/sites';
import manifest from '../plugin.json';

const SLUG = manifest.slug_name;
const ARCHIVE = path.join(__dirname, `../../../dist/examples/${SLUG}.tgz`);

const { TEST_MEILISEARCH_URL: url, TEST_MEILISEARCH_KEY: key } = process.env;
const settings = { url, api_key: key, index: `test-${randomUUID()}` };

// Without a server, each test is skipped by name and no site starts.
const hasServer = Boolean(url && key);
const serverTest = testWith(hasServer);

let site;

const configure = (changes = {}) =>
  site.admin.call('PUT admin/plugin/config', { plugin_slug_name: SLUG, config_fields: { ...settings, ...changes } });

const pressTest = () => site.admin.attemptRoute(SLUG, 'POST test', {});

const untilReady = () =>
  eventually(async () => expect((await pressTest()).data).toEqual({ message: 'Connected. The index is ready.' }));

const onIndex = (method, rest = '') =>
  fetch(`${url}/indexes/${settings.index}${rest}`, { method, headers: { Authorization: `Bearer ${key}` } });

/** The site hides deleted posts by itself, so only the server can say whether one has left the index. */
const indexedTitles = async () =>
  (await (await onIndex('GET', '/documents?limit=1000')).json()).results.map(({ title }) => title);

const removeWithPosts = ({ id }) =>
  site.admin.call('PUT admin/user/status', { user_id: id, status: 'deleted', remove_all_content: true });

const found = (q) => searchIds(site.visitor, q);

const correctionsOf = async (q) => (await site.visitor.call('GET search', { q })).corrections;

/** Both searches forgive a typo. Only the bundled one names the near word, which tells who has answered. */
const untilServerFinds = (typo, { id }) =>
  eventually(async () => {
    const { list, corrections } = await site.visitor.call('GET search', { q: typo });
    expect(list.map(({ object }) => object.id)).toContain(id);
    expect(corrections).toEqual([]);
  });

if (hasServer) {
  beforeAll(async () => {
    site = await newSite(OPEN_SITE);
    await site.addPlugin(ARCHIVE, settings);
  });
  beforeEach(async () => {
    await configure();
    await untilReady();
  });
  afterAll(() => onIndex('DELETE'));
}

for (const check of conformanceSuite(parseManifest(JSON.stringify(manifest)))) {
  serverTest(check.name, () => check.run(site));
}

serverTest('finds a misspelt word, and leaves that to the bundled search while it is disabled', async () => {
  const question = await ask(site.admin, { title: 'Feeding a chinchilla' });
  await untilServerFinds('chinchulla', question);

  await switchPlugin(site, SLUG, false);
  await untilFound(site.visitor, 'chinchilla', question);
  expect(await correctionsOf('chinchulla')).toEqual([{ typed: 'chinchulla', word: 'chinchilla' }]);
  await switchPlugin(site, SLUG, true);
});

serverTest('ranks words apart in a title above the same words together in a body', async () => {
  const inBody = await ask(site.admin, { content: 'Walrus tusks, again.' });
  const inTitle = await ask(site.admin, { title: 'Walrus with very long tusks' });
  await eventually(async () => expect(await found('walrus tusks')).toEqual([inTitle.id, inBody.id]));
});

serverTest('needs all words if a post has them, otherwise any, and keeps a phrase in order', async () => {
  const one = await ask(site.admin, { content: 'A lonely pelican.' });
  const both = await ask(site.admin, { content: 'The pelican chased the heron.' });
  await eventually(async () => expect(await found('zeppelin pelican heron')).toEqual([both.id, one.id]));

  expect(await found('pelican heron')).toEqual([both.id]);
  expect(await found('"lonely pelican"')).toEqual([one.id]);
  expect(await found('"pelican lonely"')).toEqual([]);
  expect(await found('peli')).toEqual([]);
  expect(await found('...')).toEqual([]);
});

serverTest('takes a deleted post off the server', async () => {
  const author = await site.addMember();
  const question = await ask(author, { title: 'Soon to be deleted' });
  await eventually(async () => expect(await indexedTitles()).toContain(question.title));
  await removeWithPosts(author);
  await eventually(async () => expect(await indexedTitles()).not.toContain(question.title));
});

serverTest('the test button refuses a wrong key with the reason, and accepts the right one', async () => {
  await configure({ api_key: 'wrong' });
  expect(await pressTest()).toMatchObject({ code: 400, msg: expect.stringContaining('API key is invalid') });
  await configure();
  expect(await pressTest()).toMatchObject({ code: 200, data: { message: expect.stringContaining('Connected') } });
});

serverTest.each([
  ['the server is unreachable', async () => `http://127.0.0.1:${await freePort()}`, 'ECONNREFUSED'],
  ['it has no address', () => '', 'No server address'],
])('starts, lets the bundled search stand in, and recovers when %s', async (_, address, reason) => {
  await switchPlugin(site, SLUG, false);
  await configure({ url: await address() });
  await switchPlugin(site, SLUG, true);
  expect(await pressTest()).toMatchObject({ code: 400, msg: expect.stringContaining(reason) });

  const question = await ask(site.admin, { title: `An armadillo and ${reason}` });
  await untilFound(site.visitor, 'armadillo', question);
  expect(await correctionsOf('armadullo')).toEqual([{ typed: 'armadullo', word: 'armadillo' }]);

  await configure();
  await untilServerFinds('armadullo', question);
});

serverTest('catches up on what was posted and deleted while it was disabled', async () => {
  const author = await site.addMember();
  const doomed = await ask(author, { title: 'Deleted behind its back' });
  await eventually(async () => expect(await indexedTitles()).toContain(doomed.title));

  await switchPlugin(site, SLUG, false);
  await removeWithPosts(author);
  const question = await ask(site.admin, { title: 'Where does a platypus live?' });
  const reply = await answer(site.admin, question, 'Mostly in Tasmania.');
  await switchPlugin(site, SLUG, true);

  await untilServerFinds('platipus', question);
  await untilServerFinds('tasmenia', reply);
  await eventually(async () => expect(await indexedTitles()).not.toContain(doomed.title));
});

serverTest('falls back when the server loses the index, and fills it again after the next post', async () => {
  const earlier = await ask(site.admin, { title: 'Grooming a porcupine' });
  await untilServerFinds('porcapine', earlier);

  await onIndex('DELETE');
  await eventually(async () => expect((await onIndex('GET')).status).toBe(404));
  await untilFound(site.visitor, 'porcupine', earlier);

  await ask(site.admin);
  await untilServerFinds('porcapine', earlier);
});
