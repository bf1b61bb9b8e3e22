import { Client as McpClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { ask, newSite, reread, switchPlugin, untilFound, withToken } from '#test/sites';

let site, member, question;

async function connect(token) {
  const client = new McpClient({ name: 'test', version: '1' });
  const requestInit = { headers: { Authorization: `Bearer ${token}` } };
  await client.connect(
    new StreamableHTTPClientTransport(new URL(`${site.url}/answer/api/v1/plugins/mcp/rpc`), { requestInit }),
  );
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

  const deleted = await ask(site.admin);
  await site.admin.call('DELETE question', { id: deleted.id });
  expect(await writing.use('read_thread', { question_id: deleted.id })).toEqual({ refused: expect.any(String) });
  await expect(connect('askloom_wrong')).rejects.toMatchObject({ code: 401 });
});
