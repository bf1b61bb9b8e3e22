import Parser from 'rss-parser';
import { answer, ask, newSite, OPEN_SITE, switchPlugin } from '#test/sites';
import { EVERYONE, newGroup, newSpace } from '#test/spaces';

const TITLE = 'Is a < b && "c" > d? 🦘 ]]>';

let site, member, question;

const addressOf = (feed) => `${site.url}/answer/api/v1/plugins/feeds/${feed}`;
const read = async (url) => new Parser().parseString(await (await fetch(url)).text());
const titlesIn = async (feed) => (await read(addressOf(feed))).items.map(({ title }) => title);

beforeAll(async () => {
  site = await newSite({ ...OPEN_SITE, basePath: '/qa' });
  member = await site.addMember();
  await switchPlugin(site, 'feeds', true);
  question = await ask(member, { title: TITLE, content: 'A **bell** \u0007 for @admin', tags: ['c#'] });
  await answer(member, question);
});

test('a parser reads each feed that a page links to', async () => {
  const linkedFrom = async (page) =>
    Array.from(
      (await (await fetch(site.url + page)).text()).matchAll(/<link rel="alternate"[^>]*href="(.*?)"/g),
      ([, href]) => new URL(href, site.url).href,
    );
  const found = {};
  for (const page of ['/', '/tags/c%23', `/users/${member.username}`, `/questions/${question.id}`])
    found[page] = (await read((await linkedFrom(page))[0])).items.map(({ title }) => title).slice(0, 2);
  expect(Object.values(found)).toEqual([
    [TITLE, expect.any(String)],
    [TITLE],
    [`Re: ${TITLE}`, TITLE],
    [`Re: ${TITLE}`],
  ]);

  const [entry] = (await read(addressOf('questions'))).items;
  expect(entry).toMatchObject({
    author: member.username,
    content: expect.stringContaining(`href="${site.url}/users/admin"`),
  });
  expect((await fetch(entry.link, { redirect: 'manual' })).status).toBe(200);
});

test('an entry with vast HTML has only its summary', async () => {
  await ask(site.admin, { content: `[a]: /${'b'.repeat(60_000)}\n\nStart [a] [a]`, tags: ['vast'] });
  const [{ summary, content }] = (await read(addressOf('tags/vast'))).items;
  expect([summary, content]).toEqual(['Start a a', undefined]);
});

test("an entry starts with its post's warning, as text", async () => {
  await switchPlugin(site, 'content-health', true);
  const { id } = await ask(site.admin, { content: 'The old rules.', tags: ['rules'], is_article: true });
  await site.admin.attemptCommand('content-health', 'obsolete', 'question', id, { reason: 'See <new>.' });
  expect((await read(addressOf('tags/rules'))).items).toMatchObject([
    {
      summary: '⚠ Obsolete: See <new>.\nThe old rules.',
      content: expect.stringMatching(/^<p><strong>⚠ Obsolete: See &lt;new&gt;\.<\/strong><\/p><p.*The old rules/),
    },
  ]);
});

test('a reader that has the feed gets a 304 until it changes', async () => {
  const headers = { 'If-None-Match': (await fetch(addressOf('questions'))).headers.get('etag') };
  expect((await fetch(addressOf('questions'), { headers })).status).toBe(304);
  await ask(site.admin);
  expect((await fetch(addressOf('questions'), { headers })).status).toBe(200);
});

test('a reader can ask for the headers alone', async () => {
  const [head, whole] = await Promise.all(['HEAD', 'GET'].map((method) => fetch(addressOf('questions'), { method })));
  expect([head.status, head.headers.get('etag'), await head.text()]).toEqual([200, whole.headers.get('etag'), '']);
});

test('what is unlisted or deleted is in no feed, and what does not exist has none', async () => {
  await site.admin.call('PUT question/operation', { id: question.id, operation: 'hide' });
  expect([await titlesIn(`users/${member.username}`), await titlesIn('tags/c%23')]).toEqual([[], []]);
  expect(await titlesIn('questions')).not.toContain(TITLE);
  for (const feed of [`questions/${question.id}`, 'questions/0', 'tags/nothing', 'users/nobody'])
    expect((await fetch(addressOf(feed))).status).toBe(404);
});

test('an open space has a feed, and a restricted one is in none, and answers like one that does not exist', async () => {
  await newSpace(site, [[EVERYONE, 'ask']], { slug: 'garden' });
  await newSpace(site, [[await newGroup(site, [member]), 'ask']], { slug: 'hr' });
  await ask(site.admin, { title: 'Roses', space: 'garden' });
  await ask(member, { title: 'Salaries', space: 'hr' });
  expect(await titlesIn('spaces/garden')).toEqual(['Roses']);
  expect(await (await fetch(`${site.url}/spaces/garden`)).text()).toContain('/plugins/feeds/spaces/garden"');
  for (const feed of ['questions', 'tags/support', `users/${member.username}`])
    expect(await titlesIn(feed)).not.toContain('Salaries');

  const unknown = await site.visitor.attemptRoute('feeds', 'GET spaces/nowhere');
  expect(unknown.code).toBe(404);
  for (const client of [site.visitor, member])
    expect(await client.attemptRoute('feeds', 'GET spaces/hr')).toEqual(unknown);
});

test('a private site has no feeds, for members either', async () => {
  await site.admin.call('PUT admin/siteinfo/login', { login_required: true });
  expect([
    (await site.visitor.attemptRoute('feeds', 'GET questions')).code,
    (await member.attemptRoute('feeds', 'GET questions')).code,
  ]).toEqual([401, 403]);
  expect(await (await fetch(site.url)).text()).not.toContain('atom+xml');
});
