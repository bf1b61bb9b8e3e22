// What each release stored and packed must open and run in this one. See releases/README.md.
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { parseManifest } from '@askloom/sdk/contract';
import { ADMIN, Client, conformanceSuite, createTestDatabase, freePort, TestSite } from '@askloom/sdk/testing';
import { extract } from 'tar';
import { remove } from '#test/archives';
import { openTab } from '#test/browser';
import { newFolder } from '#test/dumps';
import { codeAt } from '#test/factors';
import { answer, newSite, reread, searchIds, switchPlugin, tagNamed, testWith } from '#test/sites';
import { canRead } from '#test/spaces';
import { APP_SECRET } from './releases/fill-team';

const FOLDER = path.join(__dirname, 'releases');
const RELEASES = readdirSync(FOLDER).filter((name) => /^\d/.test(name));

const isFirst = (release) => release.startsWith('0.1.');

const DATABASES = [
  ['sqlite', test],
  ['postgres', testWith(process.env.TEST_POSTGRES_URL)],
];

let emptySite;
let restoredSite;

beforeAll(async () => {
  emptySite = await newSite();
});

afterEach(async () => {
  await restoredSite?.dispose();
  restoredSite = undefined;
});

/** Restores into an empty data folder and an empty database, as on a new machine. */
async function restore(backup, dialect) {
  const database = await createTestDatabase(dialect);
  const site = new TestSite(await freePort(), await newFolder(), database, { env: { DATABASE_URL: database.url } });
  restoredSite = site;
  expect(await site.run('restore', backup, '--site-url', site.url)).toMatchObject({ code: 0 });
  await site.start();
  expect(await site.run('check')).toMatchObject({ code: 0 });
  return site;
}

async function manifestOf(archive) {
  const cwd = await newFolder();
  await extract({ file: archive, cwd, strip: 1 });
  return parseManifest(readFileSync(path.join(cwd, 'plugin.json'), 'utf8'));
}

async function expectGuestbook(site, member, text) {
  const tab = await (await openTab(site)).becomes(member, '/guestbook');
  await tab.sees(text, 'main');
}

const findQuestion = async (client, word, kind = 'question') =>
  reread(client, { id: (await searchIds(client, `${word} is:${kind}`))[0] });

/** What `releases/fill-site.js` stores besides the first question. */
async function expectFilledSite(site, asker, kiln, release) {
  const [admin, helper] = [await site.logIn('admin@example.org'), await site.logIn('member2@example.org')];
  const listOf = async (client, name, input = {}) => (await client.call(name, input)).list;

  const onAnswer = { object_id: kiln.accepted_answer_id };
  expect((await asker.call('GET answer/info', { id: kiln.accepted_answer_id })).info).toMatchObject({
    html: expect.stringContaining('<strong>bricks</strong>'),
    vote_status: 'vote_up',
  });
  expect(await asker.call('GET revisions', onAnswer)).toMatchObject([{ reason: 'A better guess' }, {}]);
  expect(await listOf(asker, 'GET comment/page', onAnswer)).toMatchObject([
    { original_text: 'Thank you!', vote_count: 1 },
    { original_text: 'You are welcome.', reply_username: 'member1' },
  ]);
  expect((await asker.call('GET meta/reaction', onAnswer)).reaction_summary).toMatchObject([{ emoji: 'heart' }]);
  expect(await reread(helper, kiln)).toMatchObject({ collected: true, is_followed: true });
  expect(await asker.call('GET question/invite', { id: kiln.id })).toMatchObject([{ username: 'admin' }]);

  const glaze = await findQuestion(asker, 'crawl');
  expect(glaze).toMatchObject({ vote_count: -1, pin: 2 });
  expect(await (await fetch(/http[^"]+\.txt/.exec(glaze.html)[0])).text()).toBe('Feldspar 40');
  expect(await listOf(asker, 'GET question/link', { question_id: kiln.id })).toMatchObject([{ id: glaze.id }]);
  expect(await tagNamed(asker, 'glazing')).toMatchObject({ main_tag_slug_name: 'glaze' });
  expect(await tagNamed(asker, 'glaze')).toMatchObject({ original_text: 'The glassy coat.', is_follower: true });
  expect(await findQuestion(asker, 'porcelain')).toMatchObject({ vote_count: 3 });
  expect(await findQuestion(asker, 'colour')).toMatchObject({ operation: { msg: 'A matter of taste.' } });

  expect(await listOf(admin, 'GET admin/question/page', { status: 'deleted' })).toMatchObject([
    { title: 'A question that was deleted' },
    // From 0.2.0 on, an import deletes the samples.
    ...(isFirst(release) ? [] : [{ title: 'How do I earn reputation?' }, { title: 'What are tags for?' }]),
  ]);
  expect(await listOf(admin, 'GET report/unreviewed/post')).toMatchObject([{ object_id: glaze.id }]);
  expect(await listOf(admin, 'GET report/unreviewed/user')).toHaveLength(1);
  expect(await listOf(admin, 'GET review/pending/post/page')).toMatchObject([
    { title: 'A bargain that waits for review' },
  ]);
  expect(await listOf(admin, 'GET admin/audit/page', { page_size: 100 })).toContainEqual(
    expect.objectContaining({ action: 'posts.deleted' }),
  );
  expect(await listOf(admin, 'GET admin/users/page', { status: 'suspended' })).toMatchObject([{ username: 'member5' }]);
  expect(await (await site.logIn('member4@example.org')).call('GET user/info')).toMatchObject({ role_id: 3 });

  expect(await asker.call('GET user/info')).toMatchObject({ bio: 'I make *bowls*.', location: '景德镇', rank: 13 });
  expect(await asker.call('GET user/notification/config')).toMatchObject({ all_new_question: { enable: true } });
  expect(await listOf(asker, 'GET notification/page', { type: 'inbox' })).not.toEqual([]);
  expect(await listOf(asker, 'GET badge/user/awards', { username: 'member1' })).not.toEqual([]);
  expect(await asker.call('GET siteinfo/legal', { info_type: 'tos' })).toMatchObject({
    terms_of_service_original_text: 'Be kind.',
  });

  expect((await asker.attemptRoute('example-route', 'GET hello')).data).toEqual({ message: 'Welcome, potters' });
  const { list: entries } = (await asker.attemptRoute('example-route', 'GET entries')).data;
  expect(entries.map(({ name }) => name)).toEqual([undefined, 'member1']);

  // The provider gives no address this time, so only the stored identity leads to the account.
  await switchPlugin({ admin }, 'guild-login', true);
  const { headers } = await fetch(`${site.url}/answer/api/v1/connector/login/guild`, { redirect: 'manual' });
  const back = await fetch(`${headers.get('location')}&who=${encodeURIComponent('{"externalId":"g-1"}')}`, {
    headers: { cookie: headers.get('set-cookie').split(';')[0] },
    redirect: 'manual',
  });
  const token = new URL(back.headers.get('location')).searchParams.get('access_token');
  expect(await new Client(site.url, token).call('GET user/info')).toMatchObject({ e_mail: 'guild@example.org' });
}

/** What `releases/fill-team.js` stores. */
async function expectTeam(site, outsider) {
  const [admin, insider] = [await site.logIn('admin@example.org'), await site.logIn('member6@example.org')];
  const handbook = await findQuestion(insider, 'handbook', 'article');
  expect(handbook).toMatchObject({ space: { slug: 'studio' }, article: { editor_groups: [{ handle: 'throwers' }] } });
  expect(await canRead(outsider, handbook)).toBe(false);
  expect(await insider.call('GET spaces')).toContainEqual(
    expect.objectContaining({ slug: 'studio', choice: 'follow' }),
  );
  expect(await insider.call('GET user/notification/digest')).toMatchObject({ frequency: 'weekly' });
  expect(await insider.call('GET user/info')).toMatchObject({ language: 'de_DE', rank: 6 });
  expect((await admin.call('GET admin/join-invites', {})).list).toMatchObject([{ e_mail: 'invited@example.org' }]);

  expect(await findQuestion(insider, 'duplicate')).toMatchObject({ user_info: { username: 'member6' } });
  expect(await findQuestion(insider, 'erasure')).toMatchObject({ user_info: { status: 'deleted' } });
  const login = await site.visitor.attempt('POST user/login/email', {
    e_mail: 'member9@example.org',
    pass: ADMIN.password,
  });
  // The next code, since the present one may be that which added the app.
  const code = codeAt(APP_SECRET, Date.now() + 30_000);
  expect(await site.visitor.call('POST user/login/code', { ticket: login.data.ticket, code })).toMatchObject({
    username: 'member9',
  });

  const shelf = await findQuestion(insider, 'cone:10');
  expect(shelf.top_comments.list).toMatchObject([{ original_text: 'This has been fired.' }]);
  expect((await answer(insider, shelf)).author_roles).toEqual(['Kiln keeper']);
  expect(await (await insider.fetchRoute('workshop', 'GET count')).text()).toContain('1');
  expect((await insider.attempt('POST comment', { object_id: shelf.id, original_text: 'Try lead glaze' })).msg).toBe(
    'Not in this kiln.',
  );
  const pageAt = async (address, language = 'en_US') =>
    (await fetch(site.url + address, { headers: { Cookie: `language=${language}` } })).text();
  expect(await pageAt('/firings')).toContain('Fired so far: 1');
  expect(await pageAt('/log/0')).toContain('Why was Tuesday so smoky?');
  expect(await pageAt('/', 'it_IT')).toContain('<h1>Domande</h1>');
  expect(await pageAt('/', 'de_DE')).toContain('<h1>Anfragen</h1>');
}

describe.each(RELEASES)('release %s', (release) => {
  const fileOf = (name) => path.join(FOLDER, release, name);

  for (const [dialect, testOn] of DATABASES) {
    testOn(`its backup restores whole on ${dialect}, with its passwords, its uploads and its plugin`, async () => {
      const site = await restore(fileOf('site.tar.gz'), dialect);
      const member = await site.logIn('member1@example.org');
      const question = await findQuestion(member, 'kiln');
      expect(question).toMatchObject({
        title: 'Why does my kiln tick? 窑 🔥',
        vote_count: 1,
        answer_count: 1,
        tags: [{ slug_name: 'pottery' }],
        top_comments: { count: 1 },
        accepted_answer_id: expect.stringMatching(/^1002/),
      });
      const [image] = /\/uploads\/post\/[\w.-]+/.exec(question.html);
      expect((await fetch(site.url + image)).headers.get('content-type')).toBe('image/png');
      expect(await member.call('GET user/tokens')).toMatchObject([{ name: 'A script', scope: 'read' }]);
      // The first backup holds no more than this.
      if (release !== '0.1.0') await expectFilledSite(site, member, question, release);
      if (!isFirst(release)) await expectTeam(site, member);

      expect((await answer(member, question)).status).toBe(1);
      const { list } = (await member.attemptRoute('example-route', 'GET entries')).data;
      expect(list.at(-1).text).toBe('Signed before the backup');
      // The browser's part does not depend on the database.
      if (dialect === 'sqlite') await expectGuestbook(site, member, 'Signed before the backup');
    });
  }

  test('its packed guestbook installs, and both its halves run', async () => {
    await emptySite.addPlugin(fileOf('example-route.tgz'));
    expect((await emptySite.admin.attemptRoute('example-route', 'PUT entry', { text: 'Still works' })).code).toBe(200);
    await expectGuestbook(emptySite, emptySite.admin, 'Still works');
    await remove(emptySite, 'example-route');
  });

  test.each(readdirSync(fileOf('.')).filter((name) => name.endsWith('.tgz')))(
    'its %s passes the conformance suite',
    async (name) => {
      const { slug_name: slug } = await emptySite.addPlugin(fileOf(name));
      for (const check of conformanceSuite(await manifestOf(fileOf(name)))) await check.run(emptySite);
      await remove(emptySite, slug);
    },
  );
});
