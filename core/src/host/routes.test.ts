// SQLite only: bodies and streams do not touch the database.
import { createHmac } from 'node:crypto';
import { eventually } from '@askloom/sdk/testing';
import { archive, stateOf } from '#test/archives';
import { newSite, switchPlugin } from '#test/sites';

const open = { access: 'optional' };

const FORM = {
  type: 'object',
  properties: { count: { type: 'integer' }, tags: { type: 'array' }, text: { type: 'string' } },
};

const ROUTES = {
  'PATCH notes/:id': open,
  'POST form': { ...open, input: FORM },
  'POST signed': { ...open, raw_body: true },
  'GET stream/:name': open,
  'POST release': open,
  'GET state': open,
};

const SERVER = `(() => {
  const state = { yielded: 0, ended: [] };
  let release;
  const generators = {
    async *waits(request) {
      yield 'first ';
      await new Promise((resolve) => (release = resolve));
      yield (await request.call('GET personal/vote/page', {})).count + ' votes';
    },
    async *endless() { for (;;) yield (state.yielded += 1, 'a'.repeat(500000)); },
    async *throws() { yield 'first'; throw new Error('Out of words'); },
    async *nonsense() { yield 'first'; yield 7; },
    async *hangs() { yield 'first'; await new Promise(() => {}); },
  };
  async function* noted(name, request) {
    try { yield* generators[name](request); } finally { state.ended.push(name); }
  }
  return { routes: {
    'PATCH notes/:id': ({ params, input }) => ({ ...params, ...input }),
    'POST form': ({ input, rawBody }) => ({ input, rawBody }),
    'POST signed': ({ input, rawBody }) =>
      ({ input, signature: require('node:crypto').createHmac('sha256', 'secret').update(rawBody).digest('hex') }),
    'GET stream/:name': (request) => ({ $askloom: 'stream', status: 200, chunks: noted(request.params.name, request),
      headers: { 'Content-Type': 'text/event-stream', 'Set-Cookie': 'a=b' } }),
    'POST release': () => release(),
    'GET state': () => state,
  } };
})()`;

const plugin = (more = {}) =>
  archive('web', { sdk: '^0.2.0', type: undefined, permissions: ['caller'], routes: ROUTES, server: SERVER, ...more });

let site;

beforeAll(async () => {
  site = await newSite();
  await site.addPlugin(plugin());
});

const send = (path, init?) => fetch(`${site.url}/answer/api/v1/plugins/web/${path}`, init);
const post = async (path, type, body) =>
  (await send(path, { method: 'POST', headers: { 'Content-Type': type }, body })).json();
const state = async () => (await site.visitor.attemptRoute('web', 'GET state')).data;

async function begin(name, init?) {
  const response = await send(`stream/${name}`, init);
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  const rest = async () => {
    const { done, value } = await reader.read();
    return done ? '' : value + (await rest());
  };
  return { response, reader, rest };
}

test('a route can take PATCH', async () => {
  expect((await site.visitor.attemptRoute('web', 'PATCH notes/7', { text: 'a' })).data).toEqual({ id: '7', text: 'a' });
});

test("a form's fields become the input, by the route's schema", async () => {
  const form = (body) => post('form', 'application/x-www-form-urlencoded', body);
  expect((await form('count=3&tags=a&text=caf%C3%A9+au+lait%00&x=1&x=2')).data).toEqual({
    input: { count: 3, tags: ['a'], text: 'café au lait\uFFFD', x: ['1', '2'] },
  });
  expect((await form('count=&text=')).data.input).toEqual({ text: '' });
  expect((await form('count=many')).data).toMatchObject([{ error_field: 'count' }]);
  expect((await post('form', 'text/plain', 'count=3')).code).toBe(400);
});

test.each([
  ['application/x-www-form-urlencoded', 'command=%2Fask&text=a%20b+c', { command: '/ask', text: 'a b c' }],
  ['application/json', '{ "a" :  "\\u00e9é" }\n', { a: 'éé' }],
  ['application/vnd.api+json', '{"a":1}', { a: 1 }],
  ['text/xml', '\uFEFF<a>\0</a>\r\n', {}],
  ['application/json', '', {}],
])('a raw body of %s is exact, so that its signature can be checked', async (type, body, input) => {
  const signature = createHmac('sha256', 'secret').update(body).digest('hex');
  expect((await post('signed', type, body)).data).toEqual({ input, signature });
});

test('a raw body that is too large, is not text or is broken JSON is refused', async () => {
  expect((await post('signed', 'text/plain', 'a'.repeat(2 ** 20 + 1))).code).toBe(413);
  expect((await post('signed', 'image/png', new Uint8Array([0x89, 0xff]))).msg).toContain('UTF-8');
  expect((await post('signed', 'application/json', '{')).msg).toContain('not valid JSON');
});

test('a chunk arrives before the next is made, and the stream can call as its caller', async () => {
  const { response, reader, rest } = await begin('waits', { headers: { Authorization: site.admin.token } });
  expect(Object.fromEntries(response.headers)).toMatchObject({
    'content-type': 'text/event-stream',
    'x-accel-buffering': 'no',
  });
  expect(response.headers.has('set-cookie')).toBe(false);
  expect((await reader.read()).value).toBe('first ');
  await site.visitor.attemptRoute('web', 'POST release', {});
  expect(await rest()).toBe('0 votes');
});

test('a stream goes no faster than its client reads, and ends when the client leaves', async () => {
  const leaving = new AbortController();
  const response = await send('stream/endless', { signal: leaving.signal });
  let yielded = 0;
  await eventually(async () => {
    const before = yielded;
    ({ yielded } = await state());
    expect(yielded).toBe(before || -1);
  });
  expect([response.status, yielded < 100]).toEqual([200, true]);
  leaving.abort();
  await eventually(async () => expect((await state()).ended).toContain('endless'));
  expect((await stateOf(site, 'web')).status).toBe('active');
});

test('one caller has ten streams at once, and their end makes room', async () => {
  const streams = await Promise.all(Array.from({ length: 10 }, () => begin('hangs')));
  expect((await send('stream/hangs')).status).toBe(503);
  await Promise.all(streams.map(({ reader }) => reader.cancel()));
  await eventually(async () => expect((await send('stream/hangs', { method: 'HEAD' })).status).toBe(200));
});

test('a stream that hangs is cut off and named in the admin, and so is one whose client stops reading', async () => {
  const endedBefore = (await state()).ended.length;
  const stalled = await send('stream/endless');
  await expect((await begin('hangs')).rest()).rejects.toThrow('terminated');
  const { log } = await site.admin.call('GET admin/plugin/activity', { plugin_slug_name: 'web' });
  expect(log.at(-1).message).toMatch(/The stream of GET stream\/:name.*30/);
  await eventually(async () => expect((await state()).ended.slice(endedBefore)).toContain('endless'));
  await expect(stalled.body.pipeTo(new WritableStream())).rejects.toThrow('terminated');
});

test.each([
  ['throws', 'Out of words'],
  ['nonsense', 'must yield strings'],
  ['endless', 'longer than 100 MB'],
])('a stream that %s is cut off, and named in the admin', async (name, error) => {
  await expect((await send(`stream/${name}`)).body.pipeTo(new WritableStream())).rejects.toThrow('terminated');
  const { log } = await site.admin.call('GET admin/plugin/activity', { plugin_slug_name: 'web' });
  expect(log.at(-1).message).toMatch(new RegExp(`The stream of GET stream/:name.*${error}`));
  expect((await stateOf(site, 'web')).status).toBe('failing');
});

test.each([
  [
    'an upgrade',
    () =>
      site.addPlugin(plugin({ version: '2.0.0', data_version: 1, server: `{ ...${SERVER}, migrations: { 1() {} } }` })),
  ],
  ['a shutdown', () => site.restart()],
  ['disabling', () => switchPlugin(site, 'web', false)],
])('an open stream does not hold up %s, and is cut off by it', async (_name, interrupt) => {
  const { reader, rest } = await begin('hangs');
  await reader.read();
  const startedAt = Date.now();
  const interrupted = interrupt();
  await expect(rest()).rejects.toThrow('terminated');
  // Less than the grace of a shutdown, and the deadline of a chunk.
  expect(Date.now() - startedAt).toBeLessThan(9000);
  await interrupted;
});
