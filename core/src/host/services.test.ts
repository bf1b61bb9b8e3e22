import { eventually } from '@askloom/sdk/testing';
import { archive, inside, probe } from '#test/archives';
import { ask, fieldError, HOUR, newSite, switchPlugin } from '#test/sites';
import { serve } from '#test/web-server';

const ABLE = {
  permissions: ['storage', 'content', 'caller', 'http'],
  collections: { pets: { indexes: ['kind', 'age'] }, heard: {} },
  settings: { type: 'object', properties: { server: { type: 'string', title: 'Server', format: 'uri' } } },
  events: ['question.asked'],
  schedules: { hourly: { minutes: 60 } },
  server: `onEvents: (events, host) => host.collection('heard').put('event', events.at(-1)),
           onJob: (job, host) => host.collection('heard').put(job, {}),
           onSchedule: (name, host) => host.collection('heard').put(name, {})`,
};

let site, member;

beforeAll(async () => {
  site = await newSite();
  member = await site.addMember();
  await site.addPlugin(probe('able', ABLE));
  await site.addPlugin(probe('bare'));
});

const run = (expression, client = site.visitor) => inside(client, 'able', expression);
const pets = async (query) =>
  (await run(`host.collection('pets').find(${JSON.stringify(query)})`)).map(({ key }) => key);

test.each([
  ["host.collection('pets').get('a')", 'storage'],
  ['host.content.listPosts(0, 1)', 'content'],
  ['host.content.listFacts()', 'content'],
  ["host.content.call('GET question/page', {})", 'content'],
  ["request.call('GET question/page', {})", 'caller'],
  ["host.fetch({ url: 'nowhere' })", 'http'],
  ["host.fetchStream({ url: 'nowhere' })", 'http'],
  ["host.passwords.verify('a', 'b')", 'passwords'],
  ["host.sql.read({ text: 'SELECT 1' })", 'sql'],
])('%s is refused without the permission %s', async (expression, permission) => {
  expect((await inside(site.visitor, 'bare', expression)).error).toContain(`needs the permission "${permission}"`);
});

test('a plugin’s process loads no library, each of which would cost every plugin time and memory', async () => {
  const loaded = await inside(site.visitor, 'bare', 'Object.keys(require.cache)');
  expect(loaded.filter((file) => !/(runner\.js|server\.cjs)$/.test(file))).toEqual([]);
});

test('writes that are not awaited one by one still happen in the order in which they were asked for', async () => {
  const writes = "[...Array.from({ length: 9 }, (_, n) => heard.delete('k' + n)), heard.put('k8', { fresh: 1 })]";
  expect(
    await run(`{ const heard = host.collection('heard'); await Promise.all(${writes}); return heard.get('k8'); }`),
  ).toEqual({ fresh: 1 });
});

describe('a collection', () => {
  beforeAll(async () => {
    const all = {
      Rex: { kind: 'dog', age: 10, toy: 'b' },
      tom: { kind: 'cat', age: 9.5, toy: 'a' },
      fido: { kind: 'dog', age: -2 },
      '😕': { kind: 'fish' },
    };
    await run(
      `Promise.all(Object.entries(${JSON.stringify(all)}).map(([key, pet]) => host.collection('pets').put(key, pet)))`,
    );
  });

  test.each([
    [{}, ['Rex', 'fido', 'tom', '😕']],
    [{ where: { kind: 'dog' }, orderBy: 'age' }, ['fido', 'Rex']],
    [{ where: { kind: 'dog', age: 10 } }, ['Rex']],
    [{ orderBy: 'age', descending: true, offset: 1, limit: 1 }, ['tom']],
  ])('answers %j', async (query, keys) => {
    expect(await pets(query)).toEqual(keys);
  });

  test('adds once, and keeps its index in step with replacing and deleting', async () => {
    const added = await run(
      "Promise.all([1, 2, 3].map((age) => host.collection('pets').add('new', { kind: 'owl', age })))",
    );
    expect(added.filter(Boolean)).toHaveLength(1);
    await run("host.collection('pets').put('new', { kind: 'bat' })");
    expect([await pets({ where: { kind: 'owl' } }), await pets({ where: { kind: 'bat' } })]).toEqual([[], ['new']]);
    expect(
      await run("[await host.collection('pets').delete('new'), await host.collection('pets').count({ kind: 'bat' })]"),
    ).toEqual([true, 0]);
  });

  test('refuses what the manifest does not declare, and is indexed anew when it declares more', async () => {
    expect((await run("host.collection('$settings').get('site')")).error).toContain('not in plugin.json');
    expect((await run("host.collection('pets').find({ orderBy: 'toy' })")).error).toContain('not among the indexes');
    expect((await run("host.collection('pets').put('big', { text: 'x'.repeat(300000) })")).error).toContain('256 KB');

    await site.addPlugin(probe('able', { ...ABLE, collections: { ...ABLE.collections, pets: { indexes: ['toy'] } } }));
    expect(await pets({ orderBy: 'toy' })).toEqual(['tom', 'Rex']);
  });

  test("is not another plugin's, even under the same name", async () => {
    await site.addPlugin(probe('rival', ABLE));
    expect(await inside(site.visitor, 'rival', "host.collection('pets').count()")).toBe(0);
  });
});

test('a plugin acts as its caller with no more rights than they have, and only on content', async () => {
  const asking =
    "request.call('POST question', { title: 'By proxy', content: 'Body', tags: [{ slug_name: 'support' }] })";
  expect((await run(asking, member)).user_info.id).toBe(member.id);
  expect((await run(asking)).error).toContain('Please log in');
  expect((await run("request.call('GET admin/roles')", site.admin)).error).toContain('not among the calls');

  await run('void (globalThis.kept = request.call)', site.admin);
  expect((await run("globalThis.kept('GET tags/following')")).error).toContain('has been answered');
  expect(JSON.stringify(await run('request', member))).not.toContain(member.token);
});

test('a plugin reaches a private address only where the admin has configured it', async () => {
  const { url } = await serve({ '/ping': 'pong' });
  const ping = () => run(`host.fetch({ url: '${url}/ping' })`);
  expect((await ping()).error).toContain('private network');
  await site.admin.call('PUT admin/plugin/config', { plugin_slug_name: 'able', config_fields: { server: url } });
  expect(await ping()).toMatchObject({ status: 200, body: 'pong' });
});

describe('a streamed request', () => {
  let url;
  let open = 0;
  const hold = (response) => ((open += 1), response.on('close', () => (open -= 1)));
  const read = (path, more = '') =>
    run(
      `{ let text = ''; for await (const piece of (await host.fetchStream({ url: '${url}${path}', ${more} })).body) text += piece; return text; }`,
    );

  beforeAll(async () => {
    const bytes = Buffer.from('问答');
    ({ url } = await serve({
      '/split': (_, response) =>
        response.write(bytes.subarray(0, 4), () => setTimeout(() => response.end(bytes.subarray(4)), 20)),
      '/broken': (_, response) => response.write('half', () => response.destroy()),
      '/endless': (_, response) => hold(response).write('first'),
      '/silent': (_, response) => hold(response),
      '/large': Buffer.alloc(6 * 2 ** 20),
    }));
    await site.admin.call('PUT admin/plugin/config', { plugin_slug_name: 'able', config_fields: { server: url } });
  });

  test('reaches no other private address than the configured one', async () => {
    const other = await serve({ '/': 'reached' });
    expect((await run(`host.fetchStream({ url: '${other.url}/' })`)).error).toContain('private network');
  });

  test('gives whole characters, and fails if it breaks off, lasts too long or is too large', async () => {
    expect(await read('/split')).toBe('问答');
    expect(await read('/broken')).toHaveProperty('error');
    expect((await read('/endless', 'timeoutMs: 300')).error).toContain('0.3 s');
    expect((await read('/large')).error).toContain('5 MB');
  });

  test('is hung up when its loop is left, or its signal is aborted before any reply', async () => {
    expect(
      await run(
        `{ for await (const piece of (await host.fetchStream({ url: '${url}/endless' })).body) return piece; }`,
      ),
    ).toBe('first');
    expect(
      await run(`host.fetchStream({ url: '${url}/silent' }, { signal: AbortSignal.timeout(100) })`),
    ).toHaveProperty('error');
    await eventually(() => expect(open).toBe(0));
  });

  test('is one of at most 50, which end with their process', async () => {
    const opened = `Promise.allSettled(Array.from({ length: 51 }, () => host.fetchStream({ url: '${url}/endless' })))`;
    expect(await run(`(await ${opened}).flatMap(({ reason }) => reason?.message ?? [])`)).toEqual([
      'More than 50 streamed requests are open',
    ]);
    await switchPlugin(site, 'able', false);
    await eventually(() => expect(open).toBe(0));
    await switchPlugin(site, 'able', true);
  });
});

test('a route gets checked input and its parameters, and can refuse or answer raw', async () => {
  const input = {
    type: 'object',
    required: ['n'],
    properties: { n: { type: 'integer', maximum: 5 }, size: { type: 'integer', default: 10 } },
  };
  const routes = {
    'GET items/:id': { access: 'staff', input },
    'POST no': { access: 'public' },
    'GET feed.xml': { access: 'public' },
  };
  const server = `{ routes: {
    'GET items/:id': ({ input, params, user }) => ({ input, params, role: user.role }),
    'POST no': () => ({ $askloom: 'refusal', status: 400, message: 'errors.taken', field: 'name' }),
    'GET feed.xml': () => ({ $askloom: 'raw', status: 200, body: '<feed/>', headers: { 'Content-Type': 'application/xml', 'Set-Cookie': 'a=b' } }),
  } }`;
  await site.addPlugin(
    archive('shop', { routes, server, files: { 'locales/en_US.json': '{ "errors": { "taken": "That is taken." } }' } }),
  );

  const get = (client, query) => client.attemptRoute('shop', 'GET items/a%20b', query);
  expect((await get(site.admin, { n: 3 })).data).toEqual({
    input: { n: 3, size: 10 },
    params: { id: 'a b' },
    role: 'admin',
  });
  expect(await get(site.admin, { n: 6 })).toMatchObject(fieldError('n', 'at most 5'));
  expect([
    (await get(site.visitor, {})).code,
    (await get(member, {})).code,
    (await member.attemptRoute('shop', 'GET no')).code,
  ]).toEqual([401, 403, 404]);
  expect(await member.attemptRoute('shop', 'POST no')).toMatchObject(fieldError('name', 'That is taken.'));

  const feed = await fetch(`${site.url}/answer/api/v1/plugins/shop/feed.xml`);
  expect([await feed.text(), feed.headers.get('content-type'), feed.headers.get('set-cookie')]).toEqual([
    '<feed/>',
    'application/xml',
    null,
  ]);
});

test('events, delayed jobs and schedules arrive, across a restart', async () => {
  const heard = (key) => run(`host.collection('heard').get('${key}')`);
  await run("Promise.all([host.jobs.enqueue('soon'), host.jobs.enqueue('later', { delaySeconds: 1800 })])");
  const { id } = await ask(member);
  await eventually(async () =>
    expect([(await heard('event')).postId, await heard('soon')]).toEqual([Number(id.slice(4)), {}]),
  );
  expect(await heard('later')).toBeNull();

  await site.restart({ clockOffsetMs: 2 * HOUR });
  await eventually(async () => expect([await heard('later'), await heard('hourly')]).toEqual([{}, {}]));
});

test('as itself a plugin reads a private site, and cannot post', async () => {
  await site.admin.call('PUT admin/siteinfo/login', { login_required: true });
  expect((await run("host.content.call('GET question/page', {})")).count).toBeGreaterThan(0);
  expect((await run("host.content.call('POST follow', { object_id: '10030000000000001' })")).error).toContain(
    'host.bot.call',
  );
});
