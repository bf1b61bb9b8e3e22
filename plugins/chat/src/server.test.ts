import { createHmac } from 'node:crypto';
import { archive } from '#test/archives';
import { answer, ask, newSite, OPEN_SITE, switchPlugin, untilFound } from '#test/sites';
import { newTeam } from '#test/spaces';

const SECRET = '8f742231b10e8888abcd99yyyzzz85a5';
const TOKEN = 'xr3j5x3p4pfk7kk6ck7b4e6ghh';
const HOSTILE = '@channel <!here> ~town #tag :smile: **big** [a b](https://example.org) $x$ \\w &#64;all wombat';

let site, team, open, secret;

const configure = (...workspaces) =>
  site.admin.attempt('PUT admin/plugin/config', { plugin_slug_name: 'chat', config_fields: { workspaces } });

const post = (service, body, headers = {}) =>
  fetch(`${site.url}/answer/api/v1/plugins/chat/${service}`, {
    method: 'POST',
    body,
    headers: { 'Content-Type': 'application/x-www-form-urlencoded', ...headers },
  });

const formOf = (text, more = {}) => new URLSearchParams({ command: '/kb', team_id: 'T1', text, ...more }).toString();

function signed(body, { key = SECRET, ageSeconds = 0 } = {}) {
  const timestamp = String(Math.floor(Date.now() / 1000) - ageSeconds);
  const signature = createHmac('sha256', key).update(`v0:${timestamp}:${body}`).digest('hex');
  return { 'X-Slack-Request-Timestamp': timestamp, 'X-Slack-Signature': `v0=${signature}` };
}

/** The elements of the reply. */
async function slack(text) {
  const reply = await (await post('slack', formOf(text), signed(formOf(text)))).json();
  expect(reply).toMatchObject({ response_type: 'ephemeral', unfurl_links: false });
  return reply.blocks.flatMap(({ elements }) => elements[0].elements);
}

async function mattermost(text) {
  const response = await post('mattermost', formOf(text, { token: TOKEN }), { Authorization: `Token ${TOKEN}` });
  const reply = await response.json();
  expect([response.headers.get('content-type'), reply]).toMatchObject([
    expect.stringContaining('application/json'),
    { response_type: 'ephemeral', skip_slack_parsing: true },
  ]);
  return reply.text;
}

const titlesIn = (elements) => elements.filter(({ style }) => style?.bold).map(({ text }) => text);

beforeAll(async () => {
  site = await newSite(OPEN_SITE);
  await switchPlugin(site, 'chat', true);
  team = await newTeam(site);
  open = await ask(site.admin, { title: 'Feeding a quokka' });
  await answer(site.admin, open, 'A quokka eats leaves.');
  const hostile = await ask(site.admin, { title: HOSTILE });
  // More than one search reads, and each a better match than the open one.
  for (let count = 0; count < 16; count += 1)
    secret = await ask(site.admin, { title: `Quokka quokka pay ${count}`, content: 'Quokka pay.', space: team.slug });
  await untilFound(site.admin, 'wombat', hostile);
  await untilFound(site.admin, 'pay 15', secret);
  await site.admin.call('PUT admin/siteinfo/login', { login_required: true });
  await configure(
    { service: 'slack', secret: SECRET, spaces: [1] },
    { service: 'mattermost', secret: ` ${TOKEN} `, spaces: [Number(team.id)] },
  );
});

test('only a request that is fresh and signed, or has a workspace’s token, is answered', async () => {
  const body = formOf('quokka');
  const refused = [
    post('slack', body),
    post('slack', body, signed(body, { key: TOKEN })),
    post('slack', body, signed(body, { ageSeconds: 310 })),
    post('slack', body, signed(body, { ageSeconds: -310 })),
    post('slack', formOf('pay'), signed(body)),
    post('mattermost', body),
    post('mattermost', formOf('quokka', { token: SECRET })),
  ];
  expect((await Promise.all(refused)).map(({ status }) => status)).toEqual(Array(7).fill(401));
  const check = await post('slack', formOf('quokka', { ssl_check: '1' }));
  expect([check.status, await check.text()]).toEqual([200, '']);
});

test('a search shows each thread once, and links to the ask form with what was typed', async () => {
  const elements = await slack('quokka &lt;b&gt; &amp; <@U1|ada> <http://a.example|a.example> [support]');
  expect(elements.filter(({ text }) => text === open.title)).toMatchObject([
    { url: expect.stringContaining(`${site.url}/questions/${open.id}`) },
  ]);
  const { pathname, searchParams } = new URL(elements.at(-1).url);
  expect([pathname, Object.fromEntries(searchParams)]).toEqual([
    '/questions/ask',
    { title: 'quokka <b> & @ada a.example', tags: 'support' },
  ]);
  expect((await slack('袋'.repeat(3000))).at(-1).url.length).toBeLessThan(3000);
});

test.each(['', ' HELP '])('“%s” says how to use the command', async (text) => {
  expect((await slack(text))[0].text).toContain('Type /kb and some words');
});

test('a workspace finds only its own spaces, whatever the operators, and however spaces are renamed', async () => {
  expect(titlesIn(await slack('quokka'))).toEqual([open.title]);
  for (const text of ['pay', `pay space:${team.slug}`, `space:${team.slug}`, `inquestion:${secret.id}`])
    expect((await slack(text))[0].text).toContain('Nothing was found');

  await site.admin.call('PUT admin/space', { id: team.id, slug: 'renamed' });
  const heir = await site.admin.call('POST admin/space', { slug: team.slug, name: 'Heir', grants: [] });
  await untilFound(site.admin, 'heirloom', await ask(site.admin, { title: 'A quokka heirloom', space: team.slug }));
  const text = await mattermost('quokka');
  expect(text.match(/\*\*\[Quokka quokka pay/g)).toHaveLength(5);
  expect(text).toMatch(/restricted.*space=renamed/s);
  expect(await mattermost('heirloom feeding')).toContain('Nothing was found');

  await configure({ service: 'mattermost', secret: TOKEN, spaces: [Number(heir.id)] });
  expect(await mattermost('heirloom')).toContain('A quokka heirloom');
  await site.admin.call('DELETE admin/space', { id: heir.id });
  expect(await mattermost('heirloom')).toContain('Nothing was found');
});

test('neither a title nor the query becomes a mention, a link or markup', async () => {
  await configure(
    { service: 'slack', secret: SECRET, spaces: [1] },
    { service: 'mattermost', secret: TOKEN, spaces: [1] },
  );
  const elements = await slack(HOSTILE.replace('&', '&amp;'));
  expect([titlesIn(elements)[0], elements[0]]).toEqual([
    HOSTILE,
    { type: 'text', text: expect.stringContaining(HOSTILE) },
  ]);

  expect((await slack('$t(name) {{site}} $&'))[0].text).toContain('“$t(name) {{site}} $&”');

  const inert = String.raw`@^channel <^\!here\> \~^town \#^tag :^smile: \*\*big\*\* ［a b］\(https:^//example\.org\) ＄x＄ \\^w &^\#^64;all wombat`;
  const text = (await mattermost(HOSTILE)).replaceAll('\u200b', '^');
  expect([text.includes(`“${inert}”`), text.includes(`**[${inert}](${site.url}/`)]).toEqual([true, true]);
});

test('a post’s warning is shown with it', async () => {
  const fields = { obsolete: { on: 'question', type: 'text', label: 'Obsolete', display: 'warning' } };
  await site.addPlugin(archive('warner', { fields }));
  const question = await ask(site.admin, { title: 'The old numbat', fields: { obsolete: 'Use the new one' } });
  await untilFound(site.admin, 'numbat', question);
  expect(await slack('numbat')).toContainEqual({ type: 'text', text: '⚠ Obsolete: Use the new one' });
});

test('settings with a short or shared secret, or without a space, are refused at that field', async () => {
  const { data } = await configure(
    { secret: 'short', spaces: [1] },
    { secret: SECRET, spaces: [] },
    { secret: SECRET, spaces: [1] },
  );
  expect(data.map(({ error_field: field }) => field).sort()).toEqual(
    ['', '.0.secret', '.1.spaces', '.2.secret'].map((path) => `workspaces${path}`),
  );
});

test('while the search hangs, a crowd still gets its links within Slack’s three seconds', async () => {
  const server = '{ search: { query: () => new Promise(() => {}) } }';
  await site.addPlugin(archive('hanging-search', { type: 'search', permissions: ['restricted'], server }));
  const startedAt = performance.now();
  const replies = await Promise.all(Array.from({ length: 20 }, () => slack('quokka')));
  expect(performance.now() - startedAt).toBeLessThan(3000);
  for (const elements of replies)
    expect(elements).toMatchObject([
      { text: expect.stringContaining('in time') },
      { url: `${site.url}/search?q=quokka` },
      {},
      {},
    ]);
});
