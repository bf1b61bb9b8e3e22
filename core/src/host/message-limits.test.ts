// SQLite only: no message reaches the database.
import { eventually } from '@askloom/sdk/testing';
import { inside, probe, stateOf } from '#test/archives';
import { ask, newSite, switchPlugin } from '#test/sites';
import { serve } from '#test/web-server';

let site;

beforeAll(async () => {
  site = await newSite();
  await site.addPlugin(
    probe('loud', {
      type: ['route', 'render'],
      permissions: ['http'],
      settings: { type: 'object', properties: { server: { type: 'string', title: 'Server', format: 'uri' } } },
      server: "render: { transform: (html) => (html.includes('SHOUT') ? '<p>a</p>'.repeat(1e6) : html) }",
    }),
  );
});

beforeEach(() => switchPlugin(site, 'loud', true));

const run = (expression) => inside(site.visitor, 'loud', expression);
const attempt = (code) => site.visitor.attemptRoute('loud', 'POST run', { code });
const blamed = (why) => eventually(async () => expect((await stateOf(site, 'loud')).last_error).toContain(why));

test('a route that replies with 100 MB fails alone, and one that replies with 10 MB does not', async () => {
  const pid = await run('process.pid');
  expect(await attempt("'a'.repeat(100 * 2 ** 20 - 100)")).toMatchObject({ code: 503 });
  expect(await stateOf(site, 'loud')).toMatchObject({
    status: 'failing',
    last_error: 'POST run: It tried to send 100 MB, and the limit is 16 MB',
  });
  expect(await run("'é'.repeat(5e6)")).toHaveLength(5e6);
  expect(await run('process.pid')).toBe(pid);
});

test('a request to the host that is too large is refused, and the admin hears of it', async () => {
  expect((await run("host.jobs.enqueue('a'.repeat(40e6))")).error).toContain('the limit is 32 MB');
  await blamed('jobs.enqueue: It tried to send 39 MB');
});

test('the host itself refuses a message that is too long, by its first bytes', async () => {
  const pid = await run('process.pid');
  await attempt("require('node:fs').writeSync(3, Buffer.from([0x40, 0, 0, 0]))");
  await blamed('It tried to send 1024 MB, and the limit is 32 MB');
  await eventually(async () => expect(await run('process.pid')).not.toBe(pid));
});

test('only a few of a plugin’s large downloads are under way at once, and all of them end', async () => {
  const open = { now: 0, most: 0 };
  const { url } = await serve({
    '/': (_request, response) => {
      open.most = Math.max(open.most, (open.now += 1));
      setTimeout(() => ((open.now -= 1), response.end('ok')), 20);
    },
  });
  await site.admin.call('PUT admin/plugin/config', { plugin_slug_name: 'loud', config_fields: { server: url } });
  const fetches = `Array.from({ length: 40 }, () => host.fetch({ url: '${url}', encoding: 'base64' }))`;
  expect(await run(`(await Promise.all(${fetches})).map(({ status }) => status)`)).toEqual(Array(40).fill(200));
  expect(open.most).toBeLessThanOrEqual(3);
});

test('a plugin that has stopped reading gets no more replies made for it', async () => {
  const { url, requests } = await serve({ '/': Buffer.alloc(2 ** 20) });
  await site.admin.call('PUT admin/plugin/config', { plugin_slug_name: 'loud', config_fields: { server: url } });
  const fetches = `Array.from({ length: 100 }, () => host.fetch({ url: '${url}', encoding: 'base64' }))`;
  expect((await attempt(`${fetches}; for (;;);`)).code).toBe(503);
  expect(requests).toHaveLength(3);
});

// Last, since the site goes on trying to render the post.
test('a post is saved without the work of a render plugin that makes megabytes of it', async () => {
  expect((await ask(site.admin, { content: 'Please *SHOUT*.' })).html.trim()).toBe('<p>Please <em>SHOUT</em>.</p>');
  await blamed('render.transform: It tried to send 8 MB, and the limit is 4 MB');
});
