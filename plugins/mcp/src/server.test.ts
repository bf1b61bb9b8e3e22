import * as newest from '@modelcontextprotocol/client';
import { Client as McpClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { ask, newSite, reread, switchPlugin, untilFound, withToken } from '#test/sites';
import { newGroup, newSpace } from '#test/spaces';

let site, member, question;

const endpoint = () => new URL(`${site.url}/answer/api/v1/plugins/mcp/rpc`);

async function connect(token) {
  const client = new McpClient({ name: 'test', version: '1' });
  const requestInit = { headers: { Authorization: `Bearer ${token}` } };
  await client.connect(new StreamableHTTPClientTransport(endpoint(), { requestInit }));
  const use = async (name, input) => {
    const {
      isError,
      content: [{ text }],
    } = await client.callTool({ name, arguments: input });
    return isError ? { refused: text } : JSON.parse(text);
  };
  return { client, use };
}

const connectWith = async (scope) => connect((await withToken(member, scope)).token);

beforeAll(async () => {
  site = await newSite({ basePath: '/qa' });
  member = await site.addMember();
  await switchPlugin(site, 'mcp', true);
  question = await ask(site.admin, { title: 'Do quokkas swim?' });
  await untilFound(member, 'quokka', question);
});

test('the official client searches, reads and posts', async () => {
  const { client, use } = await connectWith('write');
  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual([
    'search',
    'read_thread',
    'list_tags',
    'list_spaces',
    'ask_question',
    'post_answer',
  ]);
  const {
    results: [hit],
  } = await use('search', { query: 'quokka' });
  expect([hit.question_id, (await fetch(hit.url)).status]).toEqual([question.id, 200]);
  expect((await use('list_tags', {})).tags).toMatchObject([{ name: 'support' }]);
  expect(await use('post_answer', { question_id: question.id, body: 'They **do**.' })).toMatchObject({
    published: true,
  });
  expect(await use('read_thread', { question_id: question.id })).toMatchObject({
    title: question.title,
    answers: [{ author: member.username, markdown: 'They **do**.' }],
  });
  const asked = await use('ask_question', { title: 'And wombats?', body: 'Well?', tags: ['support'] });
  expect((await reread(site.visitor, asked)).user_info.id).toBe(member.id);
});

test('it does only what the scope and the owner may', async () => {
  const [reading, writing] = [await connectWith('read'), await connectWith('write')];
  const asking = { title: 'Anything', body: 'Text', tags: ['support'] };
  expect((await reading.use('search', { query: 'quokka' })).count).toBe(1);
  expect((await reading.use('ask_question', asking)).refused).toContain('scope “write”');
  expect((await writing.use('ask_question', { ...asking, tags: ['brand-new'] })).refused).toContain('reputation');
  expect((await writing.use('ask_question', { ...asking, title: '' })).refused).toMatch(/^title: /);

  const article = await ask(site.admin, { is_article: true });
  expect((await writing.use('post_answer', { question_id: article.id, body: 'An answer' })).refused).toContain(
    'no answers',
  );

  const deleted = await ask(site.admin);
  await site.admin.call('DELETE question', { id: deleted.id });
  expect(await writing.use('read_thread', { question_id: deleted.id })).toEqual({ refused: expect.any(String) });
  await expect(connect('askloom_wrong')).rejects.toMatchObject({ code: 401 });
});

test('the official client of revision 2026-07-28 is served in that revision, and cannot hold a stream open', async () => {
  const client = new newest.Client(
    { name: 'test', version: '2' },
    { versionNegotiation: { mode: { pin: '2026-07-28' } } },
  );
  const requestInit = { headers: { Authorization: `Bearer ${(await withToken(member, 'read')).token}` } };
  await client.connect(new newest.StreamableHTTPClientTransport(endpoint(), { requestInit }));
  expect(client.getNegotiatedProtocolVersion()).toBe('2026-07-28');
  expect((await client.listTools()).tools).toHaveLength(6);
  const { content } = await client.callTool({ name: 'search', arguments: { query: 'quokka' } });
  expect(JSON.parse(content[0].text).results[0].question_id).toBe(question.id);
  await expect(client.listen({ toolsListChanged: true })).rejects.toThrow('Subscription limit');
  await client.close();
});

test('its owner’s restricted spaces are listed, asked in and searched, and nobody else’s', async () => {
  const outsider = await site.addMember();
  await newSpace(site, [[await newGroup(site, [member]), 'ask']], { slug: 'hr', name: 'People' });
  const [inside, outside] = [await connectWith('write'), await connect((await withToken(outsider, 'write')).token)];
  const space = { slug: 'hr', name: 'People', restricted: true };
  expect((await inside.use('list_spaces', {})).spaces).toMatchObject([{ default: true }, { ...space, can_ask: true }]);
  expect((await outside.use('list_spaces', {})).spaces).toMatchObject([{ default: true }]);

  const asking = { title: 'Quokka leave', body: `Ask @${outsider.username}`, tags: ['support'], space: 'hr' };
  const warning = expect.stringContaining(outsider.username);
  const asked = await inside.use('ask_question', asking);
  expect(asked).toMatchObject({ space, warning });
  const thread = { question_id: asked.id };
  expect(await inside.use('post_answer', { ...thread, body: asking.body })).toMatchObject({ warning });
  expect(await inside.use('read_thread', thread)).toMatchObject({ space });
  await untilFound(member, 'quokka', asked);
  expect((await inside.use('search', { query: 'quokka space:hr' })).results).toMatchObject([{ ...thread, space }]);

  expect((await outside.use('search', { query: 'quokka' })).results).toMatchObject([{ question_id: question.id }]);
  expect(await outside.use('read_thread', thread)).toEqual({ refused: expect.any(String) });
  expect(await outside.use('ask_question', asking)).toEqual(
    await outside.use('ask_question', { ...asking, space: 'nowhere' }),
  );
});

describe('a plain request', () => {
  const post = (headers, method = 'tools/list', params = {}) =>
    fetch(endpoint(), {
      method: 'POST',
      headers: { 'Content-Type': 'application/json', Accept: 'application/json, text/event-stream', ...headers },
      body: JSON.stringify({ jsonrpc: '2.0', id: 1, method, params }),
    });

  test.each(['2025-11-25', '2025-06-18', '2025-03-26', '2024-11-05'])(
    'gets revision %s, as JSON',
    async (protocolVersion) => {
      const params = { protocolVersion, capabilities: {}, clientInfo: { name: 'test', version: '1' } };
      const reply = await post({ Authorization: member.token }, 'initialize', params);
      expect((await reply.json()).result.protocolVersion).toBe(protocolVersion);
    },
  );

  test('is refused if it comes from a page of another origin', async () => {
    const origins = [new URL(site.url).origin, 'https://elsewhere.example', 'http://127.0.0.1:1', 'null'];
    const replies = await Promise.all(origins.map((Origin) => post({ Authorization: member.token, Origin })));
    expect(replies.map(({ status }) => status)).toEqual([200, 403, 403, 403]);
  });

  test('is told how to authenticate', async () => {
    const replies = [await post({}), await post({ Authorization: 'Bearer askloom_wrong' })];
    expect(replies.map(({ status, headers }) => `${status} ${headers.get('www-authenticate')}`)).toEqual([
      '401 Bearer realm="Askloom"',
      '401 Bearer realm="Askloom", error="invalid_token"',
    ]);
  });
});
