// SQLite only: pages are rendered from calls that have tests of their own.
import { shortId } from '@askloom/sdk/contract';
import { answer, ask, newSite } from '#test/sites';

const HOSTILE = '</script></title><img src=x onerror=alert(1)>';

let site, question, reply;

beforeAll(async () => {
  site = await newSite({ basePath: '/qa' });
  question = await ask(site.admin, {
    title: 'Which glaze?',
    content: `A **shiny** one. \`${HOSTILE}\``,
    tags: ['c#', '中文'],
  });
  reply = await answer(site.admin, question, 'Try celadon.');
});

const get = (path) => fetch(site.url + path, { redirect: 'manual' });
/** What a reader without JavaScript gets. */
const markupOf = async (path) => (await (await get(path)).text()).replace(/<script.*?<\/script>/gs, '');
const redirectOf = async (path) => (await get(path)).headers.get('location');

test('lists and threads can be read without JavaScript', async () => {
  for (const path of ['/', '/questions', '/tags/c%23', `/tags/${encodeURIComponent('中文')}`]) {
    expect(await markupOf(path)).toContain(`href="/qa/questions/${question.id}/which-glaze"`);
  }
  const thread = await markupOf(`/questions/${question.id}/which-glaze`);
  expect(thread).toContain('<title>Which glaze? - Test site</title>');
  expect(thread).toContain(`<link rel="canonical" href="${site.url}/questions/${question.id}/which-glaze"/>`);
  expect(thread).toMatch(/<strong>shiny<\/strong>.*Try celadon\./s);
});

test('every address in a page is under the base path, and nothing else is served', async () => {
  const addresses = [...(await (await get('/')).text()).matchAll(/(?:href|src|action)="(\/[^"]*)"/g)].map(
    ([, address]) => address,
  );
  expect(addresses.length).toBeGreaterThan(10);
  expect(addresses.filter((address) => !address.startsWith('/qa/'))).toEqual([]);
  expect((await fetch(new URL('/questions', site.url))).status).toBe(404);
  expect((await fetch(new URL('/', site.url))).url).toBe(`${site.url}/`);
});

test("members' text stays text in the title, the description and the preloaded state", async () => {
  const { id, url_title: slug } = await ask(site.admin, { title: HOSTILE, content: `\`${HOSTILE}\`` });
  const html = await (await get(`/questions/${id}/${slug}`)).text();
  expect(html).toContain('onerror=alert(1)');
  expect(html).not.toContain('<img');
});

test('each page has a policy with a nonce of its own', async () => {
  const [first, second] = [await get('/'), await get('/')];
  const nonceOf = (response) =>
    /script-src 'self' 'nonce-([^']+)'/.exec(response.headers.get('content-security-policy'))[1];
  expect(nonceOf(first)).not.toBe(nonceOf(second));
  expect(await first.text()).toContain(`<style nonce="${nonceOf(first)}"`);
  expect(first.headers.get('x-content-type-options')).toBe('nosniff');
});

test.each([
  ['/nothing/here', 404],
  ['/questions/10010000000099999', 404],
  ['/questions/-', 404],
  ['/questions?page=99', 404],
  ['/tags/unknown', 404],
  ['/tags/%E0%A4%A', 404],
  ['/static/shell/gone.js', 404],
  ['/questions?page=x&order=y', 200],
  ['/questions/ask', 200],
  ['/users/login', 200],
  ['/admin/users', 200],
  ['/favicon.ico', 200],
  ['/403', 403],
  ['/maintenance', 503],
])('%s answers %i', async (path, status) => {
  expect((await get(path)).status).toBe(status);
});

test('an address in another permalink form leads to the chosen one', async () => {
  const [q, a] = [shortId('question', Number(question.id.slice(4))), shortId('answer', Number(reply.id.slice(4)))];
  const forms = [
    `${question.id}/which-glaze/${reply.id}`,
    `${question.id}/${reply.id}`,
    `${q}/which-glaze/${a}`,
    `${q}/${a}`,
  ];

  for (const [index, chosen] of forms.entries()) {
    await site.admin.call('PUT admin/siteinfo/seo', { permalink: index + 1 });
    for (const form of forms)
      expect(await redirectOf(`/questions/${form}?order=created`)).toBe(
        form === chosen ? null : `/qa/questions/${chosen}?order=created`,
      );
  }
  expect((await site.visitor.call('GET question/info', { id: question.id })).id).toBe(q);
});

test('a private site renders no content, and turns crawlers away', async () => {
  expect(await (await get('/robots.txt')).text()).toContain('Disallow: /qa/admin');
  await site.admin.call('PUT admin/siteinfo/login', { login_required: true });
  for (const path of ['/', `/questions/${question.id}`, '/search?q=celadon', '/tags'])
    expect(await (await get(path)).text()).not.toMatch(/glaze|Try celadon|中文/i);
  expect(await (await get('/robots.txt')).text()).toBe('User-agent: *\nDisallow: /\n');
});
