import { once } from 'node:events';
import { get } from 'node:http';
import { ADMIN, eventually } from '@askloom/sdk/testing';
import { archive, probe, remove } from '#test/archives';
import { getAndHangUp, getTogether } from '#test/pipeline';
import { ask, newSite, OPEN_SITE, reread, testOnSqlite } from '#test/sites';

const API = '/answer/api/v1';

let site, question;
let serial = 0;

beforeAll(async () => {
  site = await newSite({ ...OPEN_SITE, env: { METRICS: 'on', TRUST_PROXY: '1' } });
  question = await ask(site.admin);
});

const uncached = (count, path) => Array.from({ length: count }, () => `${path}?n=${(serial += 1)}`);
const statusesOf = (replies) => new Set(replies.map(({ status }) => status));

async function readsOf(work) {
  const total = async () =>
    Number(/^askloom_database_reads_total (\d+)/m.exec(await (await fetch(`${site.url}/metrics`)).text())[1]);
  const before = await total();
  await work();
  return (await total()) - before;
}

describe.each([
  ['pages', '/questions'],
  ['calls', `${API}/question/page`],
])('%s', (_, path) => {
  let readsOfOne;

  beforeAll(async () => {
    await getTogether(site, uncached(1, path));
    readsOfOne = (await readsOf(() => getTogether(site, uncached(10, path)))) / 10;
  });

  test('whose visitor has hung up are dropped', async () => {
    const reads = await readsOf(async () => {
      await getAndHangUp(site, uncached(90, path));
      // It is behind all of those in the queue.
      expect((await fetch(site.url + uncached(1, path))).status).toBe(200);
    });
    expect(reads).toBeLessThan(45 * readsOfOne);
  });

  test('that miss the cache together are made once', async () => {
    let replies;
    const reads = await readsOf(async () => (replies = await getTogether(site, Array(50).fill(...uncached(1, path)))));
    expect(replies.filter(({ text }) => text.includes(question.title))).toHaveLength(50);
    expect(reads).toBeLessThan(10 * readsOfOne);
  });

  test('past what the queue holds get a 503 that says when to come back, but a member’s does not', async () => {
    const login = await fetch(`${site.url}${API}/user/login/email`, {
      method: 'POST',
      headers: { 'Content-Type': 'application/json' },
      body: JSON.stringify({ e_mail: ADMIN.email, pass: ADMIN.password }),
    });
    const member = { Cookie: login.headers.get('set-cookie').split(';')[0], Authorization: site.admin.token };
    const replies = await getTogether(site, [...uncached(300, path), { path: uncached(1, path)[0], ...member }]);

    expect(replies.pop().status).toBe(200);
    expect(statusesOf(replies)).toEqual(new Set([200, 503]));
    expect(replies.at(-1).text).toMatch(/\r\nRetry-After: 5\r\n[^]*too busy/);
    expect((await fetch(site.url + path)).status).toBe(200);
  });
});

test('each reader of a shared render counts as a view, and gets a nonce of their own', async () => {
  const asked = await ask(site.admin);
  const path = `/questions/${asked.id}/${asked.url_title}`;
  const readers = Array.from({ length: 5 }, (_, index) => ({ path, 'X-Forwarded-For': `192.0.2.${index}` }));
  const replies = await getTogether(site, readers);
  expect(new Set(replies.map(({ text }) => /nonce-([^']+)/.exec(text)[1])).size).toBe(5);
  await eventually(async () => expect((await reread(site.admin, asked)).view_count).toBeGreaterThanOrEqual(5));
});

test('while others keep reading a page, each writer finds their own write on it', async () => {
  let isOver = false;
  const page = async () => (await fetch(`${site.url}/questions`)).text();
  const readers = Array.from({ length: 5 }, async () => {
    while (!isOver) await page();
  });
  try {
    for (let round = 0; round < 10; round += 1) {
      const { title } = await ask(site.admin);
      expect(await page()).toContain(title);
    }
  } finally {
    isOver = true;
    await Promise.all(readers);
  }
});

test('a flood of a plugin’s route is held back by the site, so the plugin is not blamed for it', async () => {
  await site.addPlugin(
    probe('popular', {
      routes: { 'GET busy': { access: 'public' } },
      server: `routes: {
        'POST run': () => globalThis.most,
        'GET busy': async () => {
          globalThis.most = Math.max(globalThis.most ?? 0, (globalThis.open = (globalThis.open ?? 0) + 1));
          await new Promise((resolve) => setTimeout(resolve, 5));
          globalThis.open -= 1;
        },
      }`,
    }),
  );
  expect(statusesOf(await getTogether(site, uncached(300, `${API}/plugins/popular/busy`)))).toEqual(
    new Set([200, 503]),
  );
  expect((await site.visitor.attemptRoute('popular', 'POST run')).data).toBeLessThanOrEqual(16);
  expect((await site.admin.call('GET admin/plugin/activity', { plugin_slug_name: 'popular' })).failures).toBe(0);
});

testOnSqlite('large replies that nobody reads take only so much memory, and none of the members’ share', async () => {
  const server = "routes: { 'POST run': () => null, 'GET large': () => 'a'.repeat(15 * 2 ** 20) }";
  await site.addPlugin(probe('large', { routes: { 'GET large': { access: 'public' } }, server }));
  const unread = [];
  const open = async (headers = {}) => {
    const [reply] = await once(get(`${site.url}${API}/plugins/large/large`, { agent: false, headers }), 'response');
    unread.push(reply);
    return reply.statusCode;
  };
  try {
    for (let count = 0; count < 9; count += 1) expect(await open()).toBe(200);
    expect([await open(), await open({ Authorization: site.admin.token })]).toEqual([503, 200]);
    expect((await fetch(`${site.url}/questions`)).status).toBe(200);
    unread[0].destroy();
    await eventually(async () => expect(await open()).toBe(200));
  } finally {
    for (const reply of unread) reply.destroy();
  }
});

testOnSqlite('pages that wait for a slow search plugin keep no other page waiting', async () => {
  const server = `{
    search: { query: () => (globalThis.isOver ? [] : new Promise((resolve) => (globalThis.held ??= []).push(resolve))) },
    routes: {
      'GET held': () => globalThis.held?.length ?? 0,
      'POST release': () => { globalThis.isOver = true; held.forEach((resolve) => resolve([])); },
    },
  }`;
  const routes = { 'GET held': { access: 'public' }, 'POST release': { access: 'public' } };
  await site.addPlugin(archive('slow', { type: ['search', 'route'], routes, server }));

  const searches = Promise.all(['one', 'two'].map((word) => fetch(`${site.url}/search?q=${word}`)));
  await eventually(async () => expect((await site.visitor.attemptRoute('slow', 'GET held')).data).toBe(2));
  expect((await fetch(`${site.url}/badges`)).status).toBe(200);
  await site.visitor.attemptRoute('slow', 'POST release');
  expect(statusesOf(await searches)).toEqual(new Set([200]));
  // So they were still waiting when the other page came, and had not run out of time.
  expect((await site.admin.call('GET admin/plugin/activity', { plugin_slug_name: 'slow' })).failures).toBe(0);
  await remove(site, 'slow');
});
