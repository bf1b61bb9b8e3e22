// PostgreSQL only: several nodes cannot share an SQLite file.
import { once } from 'node:events';
import { createServer, request as forward } from 'node:http';
import path from 'node:path';
import { ADMIN, Client, eventually, freePort, TestSite } from '@askloom/sdk/testing';
import { inside, probe } from '#test/archives';
import { newFolder } from '#test/dumps';
import { openMailbox } from '#test/mailbox';
import { configureAi, startModelServer, untilEmbedded } from '#test/model-server';
import { answer, ask, newSite, OPEN_SITE, reread, runSql, searchIds, switchPlugin } from '#test/sites';
import { canRead, EVERYONE, newTeam, setGrants, setMembers } from '#test/spaces';
import { openDatabase, raw } from '.';

let first, second, front, proxy, mailbox;

/** Takes the nodes in turn, and passes over one that is down. */
async function startProxy(ports) {
  let turn = 0;
  const server = createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray());
    const send = (port, otherwise) =>
      forward(
        { host: '127.0.0.1', port, path: request.url, method: request.method, headers: request.headers, agent: false },
        (reply) =>
          reply.pipe(response.writeHead(reply.statusCode, reply.headers)).on('error', () => response.destroy()),
      )
        .on('error', (error) => (error.code === 'ECONNREFUSED' && otherwise ? send(otherwise) : response.destroy()))
        .end(body);
    turn += 1;
    send(ports[turn % 2], ports[(turn + 1) % 2]);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server;
}

const on = (node, member) => new Client(node.url, member.token);

beforeAll(async () => {
  first = await newSite(OPEN_SITE);
  second = new TestSite(await freePort(), await newFolder(), first.database, {
    env: { DATABASE_URL: first.database.url },
  });
  await second.start();
  proxy = await startProxy([first.port, second.port]);
  front = { url: `http://127.0.0.1:${proxy.address().port}` };
  mailbox = await openMailbox(first);
});

afterAll(async () => {
  proxy?.close();
  await second?.stop();
});

test('a plugin that is installed through one node serves from the other', async () => {
  await first.addPlugin(path.join(__dirname, '../../../../dist/examples/example-route.tgz'));
  await eventually(async () =>
    expect((await second.visitor.attemptRoute('example-route', 'GET hello')).code).toBe(200),
  );
  await switchPlugin(first, 'example-route', false);
  await eventually(async () =>
    expect((await second.visitor.attemptRoute('example-route', 'GET hello')).code).toBe(404),
  );
});

test("a plugin's counters, conditional batches and bot are one across the nodes", async () => {
  const member = await first.addMember();
  await first.addPlugin(
    probe('bank', { sdk: '^0.2.0', permissions: ['storage', 'reputation', 'bot'], collections: { all: {} } }),
  );
  await eventually(() => inside(second.visitor, 'bank', "host.collection('all').put('prize', { state: 'open' })"));
  const onBoth = (code) =>
    Promise.all([first, second, first, second].map(({ visitor }) => inside(visitor, 'bank', code)));

  expect((await onBoth("host.collection('all').increment('hits', 'n')")).sort()).toEqual([1, 2, 3, 4]);
  expect(new Set((await onBoth('host.bot.account()')).map(({ id }) => id)).size).toBe(1);
  const paid = await onBoth(`host.batch((batch) => {
    batch.reputation.add({ userId: ${member.id}, amount: 50, reason: 'A prize' });
    batch.collection('all').update('prize', { state: 'paid' }, { state: 'open' });
  })`);
  expect([paid.filter(Boolean), (await member.call('GET user/info')).rank]).toEqual([[true], 51]);
});

test('each post is embedded once, and is found by its meaning on both nodes', async () => {
  const server = await startModelServer();
  await configureAi(first, server.settings);
  await switchPlugin(first, 'ai', true);
  const admins = [first.admin, on(second, first.admin)];
  const asked = await Promise.all(
    ['car', 'cat', 'doctor', 'salary'].map((word, at) =>
      ask(admins[at % 2], { title: `The ${word}`, content: `The ${word}` }),
    ),
  );
  for (const { visitor } of [first, second])
    await eventually(async () => expect(await searchIds(visitor, 'feline')).toEqual([asked[1].id]));
  await untilEmbedded(first);
  const sent = server.requests.flatMap(({ body }) => body.input);
  expect(asked.map(({ title }) => sent.filter((text) => text.startsWith(title)).length)).toEqual([1, 1, 1, 1]);

  // A disabled plugin's schedules stay in the queue, where the tests below would wait for them.
  await switchPlugin(first, 'ai', false);
  await eventually(async () => expect((await admins[1].attemptRoute('ai', 'GET status')).code).toBe(404));
  await runSql(first, "DELETE FROM jobs WHERE queue LIKE '%plugin:ai%'");
});

test('a member logs in on one and posts on the other, and each next read shows the last write', async () => {
  const member = await first.addMember();
  for (let round = 0; round < 20; round += 1) {
    const [writing, reading] = round % 2 ? [first, second] : [second, first];
    await reading.visitor.call('GET question/page', {});
    const { id } = await ask(on(writing, member));
    expect((await reading.visitor.call('GET question/page', {})).list[0].id).toBe(id);
  }
  await on(second, member).call('GET user/info');
  await member.call('GET user/logout');
  expect(await on(second, member).call('GET user/info')).toBeNull();
});

test('access that is lost through one node is gone at the next request to the other, cached pages too', async () => {
  const member = await first.addMember();
  const team = await newTeam(first, member);
  const question = await ask(member, { space: team.slug });
  const pageStatus = async () => (await fetch(`${second.url}/questions/${question.id}`)).status;
  for (let round = 0; round < 5; round += 1) {
    await setMembers(first, team.group, [member]);
    expect(await canRead(on(second, member), question)).toBe(true);
    await setMembers(first, team.group, [], [member]);
    expect(await canRead(on(second, member), question)).toBe(false);

    await setGrants(first, team, [[EVERYONE, 'read']]);
    expect([await pageStatus(), await pageStatus()]).toEqual([200, 200]);
    await setGrants(first, team, [[team.group, 'ask']]);
    expect(await pageStatus()).toBe(404);
  }
});

test('a node that freezes inside transactions holds up the other only until they time out, and writes no half', async () => {
  const question = await ask(first.admin);
  const member = await first.addMember();
  const sessions = (condition) =>
    runSql(first, `SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND ${condition}`);
  const post = (node, author, content) =>
    on(node, author).attempt('POST comment', { object_id: question.id, original_text: content });

  // It is frozen while it waits for this lock. One of its transactions then gets it, and the others wait for that one.
  const db = await openDatabase({ dialect: 'postgres', url: first.database.url });
  let frozen;
  try {
    await db.write(async (tx) => {
      await tx.query(raw('SET LOCAL idle_in_transaction_session_timeout = 0'));
      await tx.query(raw('SELECT id FROM questions FOR UPDATE'));
      frozen = [1, 2, 3].map((number) => post(second, first.admin, `Frozen number ${number}.`));
      await eventually(async () => expect((await sessions("wait_event_type = 'Lock'")).length).toBeGreaterThan(2));
      process.kill(second.pid, 'SIGSTOP');
    });
    await eventually(async () => expect(await sessions("state = 'idle in transaction'")).not.toEqual([]));

    expect((await post(first, await first.logIn(ADMIN.email), 'From the other node.')).code).toBe(200);
    await answer(member, question);
  } finally {
    process.kill(second.pid, 'SIGCONT');
    await db.close();
  }

  const codes = (await Promise.all(frozen)).map(({ code }) => code);
  expect(codes).toContain(503);
  expect(codes.filter((code) => code !== 200 && code !== 503)).toEqual([]);
  const { count } = await first.admin.call('GET comment/page', { object_id: question.id });
  expect(count).toBe(1 + codes.filter((code) => code === 200).length);
  expect((await post(second, first.admin, 'After the thaw.')).code).toBe(200);
  expect((await reread(on(second, member), question)).answer_count).toBe(1);
  expect(await first.run('check')).toMatchObject({ code: 0 });
});

test('settings and revoked tokens get through while the listening connections are down, and after', async () => {
  const member = await first.addMember();
  await on(second, member).call('GET user/info');
  const cut = await runSql(
    first,
    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database() AND application_name = 'askloom listener'",
  );
  expect(cut).toHaveLength(2);
  await member.call('GET user/logout');
  expect(await on(second, member).call('GET user/info')).toBeNull();
  for (const name of ['During', 'After']) {
    await first.admin.call('PUT admin/siteinfo/general', { name });
    await eventually(async () => expect((await second.visitor.call('GET siteinfo')).general.name).toBe(name));
  }
});

const untilIdle = () =>
  eventually(
    async () =>
      expect(await runSql(first, `SELECT queue FROM jobs WHERE run_at <= ${Date.now() + 10_000}`)).toEqual([]),
    60_000,
  );

test('each mail goes once', async () => {
  const asker = await first.addMember();
  for (let count = 0; count < 10; count += 1) await answer(on(front, first.admin), await ask(on(front, asker)));
  await untilIdle();
  expect(mailbox.mails.filter(({ to }) => to === asker.email)).toHaveLength(10);
});

test('killing a node loses no write that was acknowledged, and the other finishes its work', async () => {
  const member = on(front, await first.addMember());
  const acknowledged = [];
  const write = async () => {
    while (acknowledged.length < 45) {
      await ask(member, { content: 'A survivor' }).then(
        ({ id }) => acknowledged.push(id),
        () => undefined,
      );
      if (acknowledged.length >= 20) void second.stop('SIGKILL');
    }
  };
  await Promise.all([write(), write(), write(), write()]);
  await untilIdle();
  expect(await searchIds(member, 'survivor', { size: 50 })).toEqual(expect.arrayContaining(acknowledged));
  expect((await first.run('check')).code).toBe(0);
});
