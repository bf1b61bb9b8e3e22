// SQLite only: it has no SQL of its own.
import { json } from 'node:stream/consumers';
import { conformanceSuite } from '@askloom/sdk/testing';
import { ask, newSite, reread } from '#test/sites';
import { serve } from '#test/web-server';
import manifest from '../plugin.json';

let site, member, oddReply;
let status = 201;
const tickets = [];

beforeAll(async () => {
  const tracker = await serve({
    '/issues': async (request, response) => {
      const ticket = { ...(await json(request)), authorization: request.headers.authorization };
      if (status === 0) return response.destroy();
      if (oddReply) return response.end(oddReply);
      const number = status === 201 && tickets.push(ticket);
      response.writeHead(status).end(JSON.stringify({ number, html_url: `https://tracker.example/${number}` }));
    },
  });
  site = await newSite();
  member = await site.addMember();
  await site.addPlugin('dist/examples/example-ticket.tgz', { endpoint: `${tracker.url}/issues`, token: 'abc' });
});

const create = (client, { id }) =>
  client.attempt('POST plugin/command', {
    plugin_slug_name: manifest.slug_name,
    name: 'create',
    object_type: 'question',
    object_id: id,
  });

test('staff make one ticket of a question, even if two try at once, and members see its number', async () => {
  const question = await ask(member);
  expect(question.commands).toBeUndefined();
  expect((await reread(site.admin, question)).commands).toMatchObject([{ label: 'Create ticket' }]);

  const replies = await Promise.all([create(site.admin, question), create(site.admin, question)]);
  expect(replies.filter(({ code }) => code === 200).map(({ data }) => data)).toEqual([
    { message: 'Ticket 1 has been created.', url: 'https://tracker.example/1' },
  ]);
  expect(tickets).toEqual([
    { title: question.title, body: expect.stringContaining(question.content), authorization: 'Bearer abc' },
  ]);
  expect((await reread(member, question)).fields).toEqual({ ticket: 1, ticket_url: 'https://tracker.example/1' });
  expect((await reread(site.visitor, question)).fields).toBeUndefined();
  expect((await reread(site.admin, question)).commands).toBeUndefined();
});

test('a tracker that declines is reported, and can be tried again', async () => {
  const question = await ask(member);
  status = 401;
  expect(await create(site.admin, question)).toMatchObject({ code: 400, msg: expect.stringContaining('status 401') });
  status = 201;
  expect((await create(site.admin, question)).code).toBe(200);
});

test('a tracker that does not answer may have made the ticket, and the message says so', async () => {
  status = 0;
  expect((await create(site.admin, await ask(member))).msg).toContain('may have made the ticket');
  status = 201;
});

test.each(['{}', '<p>Log in'])('the reply %s is not taken for a ticket', async (reply) => {
  oddReply = reply;
  expect(await create(site.admin, await ask(member))).toMatchObject({
    code: 400,
    msg: expect.stringContaining('names no ticket'),
  });
  oddReply = undefined;
});

for (const check of conformanceSuite(manifest)) test(check.name, () => check.run(site));
