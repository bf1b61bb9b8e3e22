import { once } from 'node:events';
import { createServer } from 'node:http';
import { eventually, freePort } from '@askloom/sdk/testing';
import { Webhook } from 'standardwebhooks';
import { answer, ask, comment, editOf, newSite, OPEN_SITE, runSql, setSynonyms, switchPlugin } from '#test/sites';
import { EVERYONE, move, newSpace } from '#test/spaces';

let site, member, receiver, port, received;

/** By path, the refusals that the receiver still has to give. */
const refusals = {};

const route = async (name, input) => (await site.admin.attemptRoute('webhooks', name, input)).data;
const urlOf = (name) => `http://127.0.0.1:${port}/${name}`;
const configure = (...endpoints) =>
  site.admin.call('PUT admin/plugin/config', { plugin_slug_name: 'webhooks', config_fields: { endpoints } });
const listen = () => once(receiver.listen(port, '127.0.0.1'), 'listening');
const sentTo = (name) => received.filter(({ path }) => path === `/${name}`);
const logOf = async (name) => (await route('GET deliveries')).list.filter(({ url }) => url === urlOf(name));
const untilSettled = () =>
  eventually(async () => {
    expect(
      await runSql(site, "SELECT queue FROM jobs WHERE queue LIKE '%plugin:webhooks%' AND queue NOT LIKE '%:forget'"),
    ).toEqual([]);
  }, 60_000);

beforeAll(async () => {
  [site, port] = [await newSite(OPEN_SITE), await freePort()];
  member = await site.addMember();
  await switchPlugin(site, 'webhooks', true);
  receiver = createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray()).toString();
    received.push({ path: request.url, headers: request.headers, body, json: body && JSON.parse(body) });
    if (request.url === '/slow') return void (received.at(-1).answer = () => response.end('ok'));
    const [status, text, headers] = refusals[request.url]?.shift() ?? [];
    if (status) return void response.writeHead(status, headers).end(text);
    response.writeHead(request.url === '/moved' ? 301 : 204, { Location: '/json' }).end();
  });
});

beforeEach(() => void (received = []));
afterAll(() => receiver.close());

test('a receiver that is down across a restart still gets every event, signed, but for a post that was hidden meanwhile', async () => {
  await configure({ url: urlOf('json'), comments: true });
  const question = await ask(member, { title: 'Naïve 🦘' });
  await comment(member, await answer(site.admin, question));
  const regretted = await ask(member);
  await eventually(async () =>
    expect((await route('GET deliveries')).list.filter(({ tries }) => tries > 0)).toHaveLength(4),
  );
  await member.call('DELETE question', { id: regretted.id });
  await site.stop();
  await listen();
  await site.start();
  await untilSettled();

  const [{ secret }] = await route('GET endpoints');
  const events = received.map(({ body, headers }) => new Webhook(secret).verify(body, headers));
  expect(events.map(({ type, data }) => `${type} ${data.post.title}`).sort()).toEqual([
    'answer.posted Naïve 🦘',
    'comment.posted Naïve 🦘',
    'question.asked Naïve 🦘',
  ]);
  expect((await route('GET deliveries')).list.map(({ status }) => status)).toEqual([
    'withheld',
    'delivered',
    'delivered',
    'delivered',
  ]);
});

test('a delivery is sent again under its id, a test is sent, and a redirect is no delivery', async () => {
  const { id } = (await route('GET deliveries')).list.at(-1);
  await configure({ url: urlOf('json') }, { url: urlOf('moved') });
  expect(await route(`POST deliveries/${id}`)).toMatchObject({ status: 'delivered', outcome: 'HTTP 204' });
  await route('POST test', { url: urlOf('json') });
  expect(await route('POST test', { url: urlOf('moved') })).toMatchObject({ status: 'failed', outcome: 'HTTP 301' });
  expect([received[0].headers['webhook-id'], received[1].json.type, received.length]).toEqual([id, 'webhook.test', 3]);
  expect((await site.admin.attemptRoute('webhooks', 'POST test', { url: urlOf('unlisted') })).code).toBe(404);
  expect((await member.attemptRoute('webhooks', 'GET endpoints')).code).toBe(403);
});

test('only the chosen events and tags are sent, and nothing that is waiting or unlisted', async () => {
  await configure({ url: urlOf('json'), tags: 'Tea, coffee', questions: false });
  await answer(site.admin, await ask(member));
  const unlisted = await ask(member, { tags: ['tea'] });
  await site.admin.call('PUT question/operation', { id: unlisted.id, operation: 'hide' });
  await answer(site.admin, unlisted);
  await site.admin.call('PUT admin/plugin/config', {
    plugin_slug_name: 'reviewer-rules',
    config_fields: { first_posts: 0, hold_words: 'casino' },
  });
  await switchPlugin(site, 'reviewer-rules', true);
  const question = await ask(site.admin, { tags: ['tea'] });
  expect((await answer(member, question, 'Visit my casino')).status).toBe(11);
  const { id } = await answer(site.admin, question);
  await untilSettled();
  expect(received.map(({ json }) => json.data.post.id)).toEqual([id]);
});

test('members’ text cannot ping a channel or bring markup', async () => {
  await configure({ url: urlOf('slack'), format: 'slack' }, { url: urlOf('discord'), format: 'discord' });
  const text = '<!channel> @everyone <@123> *big* [a](https://example.org) x|y';
  await ask(site.admin, { title: text, content: `\`${text}\`` });
  await untilSettled();
  const [slack, discord] = ['/slack', '/discord'].map((name) => received.find((one) => one.path === name).json);
  const shown = '&lt;!channel&gt; @\u200beveryone &lt;@\u200b123&gt; ∗big∗ ［a］(https:\u200b//example.org) x｜y';
  expect([slack.text.split('|')[1], slack.attachments[0].text]).toEqual([`${shown}>`, shown]);
  const escaped = '\\<!channel\\> @\u200beveryone \\<@\u200b123\\> \\*big\\* \\[a\\](https:\u200b//example.org) x\\|y';
  expect(discord).toMatchObject({
    allowed_mentions: { parse: [] },
    embeds: [{ title: escaped, description: escaped }],
  });
});

test('Teams gets an Adaptive Card in which members’ text is inert, and an article is called one', async () => {
  refusals['/teams'] = [[202]];
  await configure({ url: urlOf('teams'), format: 'teams' });
  const title = '<at>ada@example.org</at> **big** {{DATE(2027-02-14T06:00:00Z)}}';
  const { id } = await ask(site.admin, { title, content: 'A short guide.', is_article: true });
  await untilSettled();
  const lines = [
    'New article',
    '<\u200bat>ada@\u200bexample.org<\u200b/at> **big** {\u200b{DATE(2027-02-14T06:00:00Z)}}',
    'A short guide.',
    'admin · support',
  ];
  const content = {
    type: 'AdaptiveCard',
    body: lines.map((text) => ({ type: 'RichTextBlock', inlines: [{ type: 'TextRun', text }] })),
    actions: [{ type: 'Action.OpenUrl', url: expect.stringContaining(id) }],
  };
  expect([sentTo('teams')[0].json, await logOf('teams')]).toMatchObject([
    { type: 'message', attachments: [{ contentType: 'application/vnd.microsoft.card.adaptive', content }] },
    [{ status: 'delivered', outcome: 'HTTP 202' }],
  ]);
});

test('every format has the post’s warning', async () => {
  await switchPlugin(site, 'content-health', true);
  const article = await ask(site.admin, { is_article: true });
  await site.admin.attemptCommand('content-health', 'obsolete', 'question', article.id, { reason: 'Gone.' });
  await untilSettled();
  const formats = ['json', 'slack', 'discord', 'teams'];
  await configure(...formats.map((format) => ({ url: urlOf(`warned-${format}`), format, edits: true })));
  await site.admin.call('PUT question', editOf(article, { content: 'Other words than before.' }));
  await untilSettled();
  const [plain, ...chats] = formats.map((format) => sentTo(`warned-${format}`)[0]);
  expect(plain.json.data.post.warnings).toEqual(['Obsolete: Gone.']);
  for (const { body } of chats) expect(body).toMatch(/⚠ Obsolete: Gone\..*Other words/);
});

test('a chosen tag still counts once it is another’s synonym', async () => {
  await ask(site.admin, { tags: ['cocoa', 'chocolate'] });
  await untilSettled();
  await configure({ url: urlOf('cocoa'), tags: 'cocoa' });
  await setSynonyms(site.admin, 'chocolate', ['cocoa']);
  const { id } = await ask(site.admin, { tags: ['cocoa'] });
  await untilSettled();
  expect(received.filter(({ path }) => path === '/cocoa').map(({ json }) => json.data.post.id)).toEqual([id]);
});

test.each([
  ['slack', 404, 'no_service'],
  ['slack', 410, 'channel_is_archived'],
  ['discord', 404, '{"message": "Unknown Webhook", "code": 10015}'],
  ['json', 410, 'Gone'],
])('an endpoint in the format %s that answers %i is paused until it is resumed', async (format, status, text) => {
  const name = `${format}-${status}`;
  refusals[`/${name}`] = [[status, text]];
  await configure({ url: urlOf(name), format });
  for (let count = 0; count < 2; count += 1) await ask(site.admin);
  await untilSettled();
  expect(await route('GET endpoints')).toMatchObject([{ pausedBy: `HTTP ${status} ${text}` }]);
  expect(await logOf(name)).toMatchObject([
    { status: 'skipped', tries: 0 },
    { status: 'failed', tries: 1, reply: text },
  ]);

  await route(format === 'json' ? 'POST test' : 'POST resume', { url: urlOf(name) });
  await ask(site.admin);
  await untilSettled();
  expect((await logOf(name))[0]).toMatchObject({ event: 'question.asked', status: 'delivered' });
});

test('a refusal is final and pauses nothing, and a server’s fault is retried', async () => {
  Object.assign(refusals, { '/invalid': [[400, 'invalid_payload']], '/missing': [[404]], '/faulty': [[500]] });
  await configure({ url: urlOf('invalid'), format: 'slack' }, { url: urlOf('missing') }, { url: urlOf('faulty') });
  await ask(site.admin);
  await untilSettled();
  expect(await Promise.all(['invalid', 'missing', 'faulty'].map(logOf))).toMatchObject([
    [{ status: 'failed', tries: 1 }],
    [{ status: 'failed', tries: 1 }],
    [{ status: 'delivered', tries: 2 }],
  ]);
  expect((await route('GET endpoints')).filter(({ pausedBy }) => pausedBy)).toEqual([]);
});

test('Retry-After holds back every delivery to the address, and costs the others no try', async () => {
  refusals['/limited'] = [[429, '{"retry_after": 2.5, "global": false}', { 'Retry-After': '3' }]];
  await configure({ url: urlOf('limited'), format: 'discord' });
  for (let count = 0; count < 2; count += 1) await ask(site.admin);
  await untilSettled();
  const [refused, ...later] = sentTo('limited').map(({ headers }) => Number(headers['webhook-timestamp']));
  expect(Math.min(...later) - refused).toBeGreaterThanOrEqual(3);
  expect(await logOf('limited')).toMatchObject([
    { status: 'delivered', tries: 1 },
    { status: 'delivered', tries: 2 },
  ]);
});

test('a slow receiver holds up no other, and gets longer than an admin waits for a test', async () => {
  await configure({ url: urlOf('slow') }, { url: urlOf('json') });
  await ask(site.admin);
  await eventually(() => expect([sentTo('slow').length, sentTo('json').length]).toEqual([1, 1]));
  expect(await route('POST test', { url: urlOf('slow') })).toMatchObject({ status: 'waiting' });
  for (const request of sentTo('slow')) request.answer();
  await eventually(async () =>
    expect(await logOf('slow')).toMatchObject(Array(2).fill({ status: 'delivered', tries: 1 })),
  );
});

test('endpoints on one host are told apart, and a filter’s unknown tags are named', async () => {
  await configure(
    { url: urlOf('one'), tags: 'Support, suport' },
    { url: urlOf('two') },
    { url: urlOf('three'), name: 'Ops' },
  );
  expect(await route('GET endpoints')).toMatchObject([
    { label: `127.0.0.1:${port} #1`, unknownTags: ['suport'] },
    { label: `127.0.0.1:${port} #2`, unknownTags: [] },
    { label: 'Ops' },
  ]);
  await route('POST test', { url: urlOf('two') });
  expect(await logOf('two')).toMatchObject([{ label: `127.0.0.1:${port} #2` }]);
});

describe('with restricted spaces', () => {
  const titlesAt = (name) => sentTo(name).map(({ json }) => json.data.post.title);
  let hr;

  beforeAll(async () => {
    hr = await newSpace(site, [], { slug: 'hr', name: 'HR <!here>' });
    await newSpace(site, [], { slug: 'legal' });
    await newSpace(site, [[EVERYONE, 'ask']], { slug: 'garden' });
  });

  test('an endpoint gets the open ones and those that it names, by a former slug too', async () => {
    await configure({ url: urlOf('plain') }, { url: urlOf('named'), spaces: 'nowhere, HR' });
    await site.admin.call('PUT admin/space', { id: hr.id, slug: 'people' });
    for (const space of ['people', 'legal', 'garden']) await ask(site.admin, { title: space, space });
    await untilSettled();
    expect([titlesAt('plain'), titlesAt('named')]).toEqual([['garden'], ['people', 'garden']]);
    expect(sentTo('named')[0].json.data.post.space).toEqual({
      slug: 'people',
      name: 'HR <!here>',
      is_restricted: true,
    });
    expect(await logOf('plain')).toHaveLength(1);
    expect(await route('GET endpoints')).toMatchObject([{ unknownSpaces: [] }, { unknownSpaces: ['nowhere'] }]);
  });

  test('a space that takes over the slug of one that an endpoint names is not sent to it', async () => {
    const team = await newSpace(site, [], { slug: 'team', name: 'Team' });
    await configure({ url: urlOf('team'), spaces: 'team' });
    expect(await route('GET endpoints')).toMatchObject([{ spaces: ['Team'] }]);
    await site.admin.call('PUT admin/space', { id: team.id, slug: 'old-team' });
    await newSpace(site, [], { slug: 'team', name: 'Board' });
    for (const space of ['team', 'old-team']) await ask(site.admin, { title: space, space });
    await untilSettled();
    expect(titlesAt('team')).toEqual(['old-team']);

    await eventually(async () => {
      await configure({ url: urlOf('team') });
      await configure({ url: urlOf('team'), spaces: 'team' });
      expect(await route('GET endpoints')).toMatchObject([{ spaces: ['Board'] }]);
    });
  });

  test('a chat is told the space, as plain text', async () => {
    await configure(...['slack', 'discord'].map((format) => ({ url: urlOf(format), format, spaces: 'people' })));
    await ask(site.admin, { space: 'people' });
    await ask(site.admin);
    await untilSettled();
    expect(sentTo('slack').map(({ json }) => json.text.split(':')[0])).toEqual([
      'New question in HR &lt;!here&gt;',
      'New question',
    ]);
    expect(sentTo('discord')[0].json.content).toBe('New question in HR \\<!here\\>');
  });

  test('a retry and a resend are withheld once the post is in a space that the endpoint does not name', async () => {
    refusals['/late'] = [[503, 'Later', { 'Retry-After': '3' }]];
    await configure({ url: urlOf('late'), spaces: 'people' });
    const question = await ask(site.admin, { space: 'people' });
    await eventually(() => expect(sentTo('late')).toHaveLength(1));
    await move(site.admin, question, { slug: 'legal' }, { confirm_widening: true });
    await untilSettled();
    const [{ id, status }] = await logOf('late');
    expect([status, (await route(`POST deliveries/${id}`)).status]).toEqual(['withheld', 'withheld']);
    expect(sentTo('late')).toHaveLength(1);

    await configure({ url: urlOf('late'), spaces: 'legal' });
    expect((await route(`POST deliveries/${id}`)).status).toBe('delivered');
  });
});
