// SQLite only: pages make calls that are tested on both databases.
import { archive } from '#test/archives';
import { answer, ask, newSite, OPEN_SITE, reread, switchPlugin } from '#test/sites';

let site, member, question;

beforeAll(async () => {
  site = await newSite(OPEN_SITE);
  member = await site.addMember();
  question = await ask(member, { title: 'Which glaze?' });
  await answer(site.admin, question, 'Try celadon.');
});

const cookieOf = async (client) => `visit=${(await client.call('GET user/info')).visit_token}`;
const open = async (client, path) =>
  fetch(site.url + path, { headers: client ? { Cookie: await cookieOf(client) } : {} });
const markupOf = async (client, path) =>
  (await (await open(client, path)).text()).replace(/<script.*?<\/script>/gs, '');

test('a member’s first HTML has their header and what is theirs to do, and reaches nobody else', async () => {
  const path = `/questions/${question.id}/which-glaze`;
  const shown = [];
  for (const client of [undefined, member, undefined, site.admin, member]) {
    const [response, markup] = [await open(client, path), await markupOf(client, path)];
    shown.push([
      response.headers.get('cache-control'),
      ...['Log in', 'Accept', 'href="/admin"'].map((text) => markup.includes(text)),
    ]);
    expect(response.headers.get('vary')).toContain('Cookie');
  }
  const [visitor, own] = [
    ['no-cache', true, false, false],
    ['private, no-store', false, true, false],
  ];
  expect(shown).toEqual([visitor, own, visitor, ['private, no-store', false, true, true], own]);
});

test.each([
  ['/users/notifications/inbox', 'Which glaze?'],
  ['/users/member1/bookmarks', 'Which glaze?'],
  ['/questions/ask', 'name="title"'],
  ['/users/settings/profile', 'value="member1"'],
])('%s has its content in the first HTML', async (path, text) => {
  await member.call('POST collection/switch', { object_id: question.id, bookmark: true });
  expect(await markupOf(member, path)).toContain(text);
});

test('a page does not wait for an editor plugin that hangs, and leaves its tools to the browser', async () => {
  const callsIn = async () => (await (await open(member, `/questions/${question.id}`)).text()).match(/GET [\w/]+/g);
  expect(await callsIn()).toContain('GET editor/tools');
  await site.addPlugin(
    archive('stuck', { type: 'editor', server: '{ editor: { tools: () => new Promise(() => {}) } }' }),
  );
  const calls = await callsIn();
  expect(calls).toContain('GET permission');
  expect(calls).not.toContain('GET editor/tools');
  await switchPlugin(site, 'stuck', false);
});

test('the status is the member’s own', async () => {
  const gone = await ask(member, { title: 'Withdrawn' });
  await member.call('DELETE question', { id: gone.id });
  const stranger = await site.addMember();
  const statuses = (path) =>
    Promise.all([member, stranger, site.admin].map(async (one) => (await open(one, path)).status));
  expect([await statuses(`/questions/${gone.id}`), await statuses('/admin/users')]).toEqual([
    [200, 404, 200],
    [403, 403, 200],
  ]);
  expect(await statuses(`/users/${member.username}/bookmarks`)).toEqual([200, 403, 403]);
});

test('a member’s page is a view of its own after a visitor’s at their address, and a HEAD is none', async () => {
  const fresh = await ask(member, { title: 'Unseen' });
  const path = `/questions/${fresh.id}/unseen`;
  const views = async () => (await reread(member, fresh)).view_count;
  const before = await views();
  await fetch(site.url + path, { method: 'HEAD' });
  expect(await views()).toBe(before);
  await open(undefined, path);
  await open(site.admin, path);
  expect(await views()).toBe(before + 2);
});

test('the admin console has its content and its status, for admins alone', async () => {
  expect([await markupOf(site.admin, '/admin/users'), await markupOf(member, '/admin/users')]).toEqual([
    expect.stringContaining(site.admin.email),
    expect.not.stringContaining(site.admin.email),
  ]);
  for (const path of ['/admin/nope', '/admin/users/9999']) expect((await open(site.admin, path)).status).toBe(404);
});

test('a page is in the member’s language and colour scheme', async () => {
  const reader = await site.addMember();
  await reader.call('PUT user/interface', { language: 'zh_CN', color_scheme: 'dark' });
  expect(await markupOf(reader, '/tags')).toMatch(/<html lang="zh-CN" dir="ltr" data-scheme="dark">.*<h1>标签/s);
  expect(await markupOf(undefined, '/tags')).toMatch(/<html lang="en-US" dir="ltr" data-scheme="system">.*<h1>Tags/s);
});

test('the cookie opens no call, and no page has a token or what only a token may read', async () => {
  const headers = { Cookie: await cookieOf(site.admin) };
  const call = async (path, method = 'GET') => (await fetch(`${site.url}/answer/${path}`, { method, headers })).json();
  expect([(await call('api/v1/user/info')).data, (await call('admin/api/users/page')).code]).toEqual([null, 401]);
  expect((await call('api/v1/vote/up', 'POST')).code).toBe(401);

  await site.admin.call('POST user/tokens', { name: 'Deploy robot', scope: 'read' });
  for (const path of ['/', '/admin/users', '/users/settings/tokens', '/users/logout']) {
    const html = await (await fetch(site.url + path, { headers })).text();
    const secrets = [site.admin.token, headers.Cookie.slice('visit='.length), 'Deploy robot'];
    expect([path, secrets.filter((secret) => html.includes(secret))]).toEqual([path, []]);
  }
});

test('a private site shows its content to a member, until they log out or are suspended', async () => {
  await site.admin.call('PUT admin/siteinfo/login', { login_required: true });
  const [leaving, suspended] = [await site.addMember(), await site.addMember()];
  const cookies = [await cookieOf(leaving), await cookieOf(suspended), 'visit=forged'];
  const sees = () =>
    Promise.all(
      cookies.map(async (Cookie) =>
        (await (await fetch(`${site.url}/questions/${question.id}`, { headers: { Cookie } })).text()).includes(
          'celadon',
        ),
      ),
    );
  expect(await sees()).toEqual([true, true, false]);
  expect((await open(member, '/questions/10010000000099999')).status).toBe(404);
  await leaving.call('GET user/logout');
  await site.admin.call('PUT admin/user/status', { user_id: suspended.id, status: 'suspended' });
  expect(await sees()).toEqual([false, false, false]);
  expect((await open(suspended, '/')).status).toBe(403);
});
