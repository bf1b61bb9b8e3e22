import { eventually } from '@askloom/sdk/testing';
import { inside, probe, stateOf } from '#test/archives';
import { ask, newSite, reputationOf, runSql } from '#test/sites';

let site, member;

const STORE = {
  sdk: '^0.2.0',
  permissions: ['storage', 'reputation', 'notify'],
  collections: { things: { indexes: ['n'] } },
};

beforeAll(async () => {
  site = await newSite();
  member = await site.addMember();
  await site.addPlugin(
    probe('store', { ...STORE, server: `onJob: (job, host) => host.collection('things').put(job, {})` }),
  );
});

const run = (body) => inside(site.visitor, 'store', `{ const things = host.collection('things'); ${body} }`);

test('an update sets fields only where the document has the given values, indexed or not', async () => {
  await run(`await things.put('a', { state: 'open', n: 1, kept: true })`);
  const updates = `[things.update('a', { n: 2 }, { state: 'shut' }), things.update('a', { n: 2 }, { n: '1' }),
    things.update('none', { n: 2 }), things.update('a', { state: 'shut', n: 3 }, { state: 'open' })]`;
  expect(await run(`return Promise.all(${updates})`)).toEqual([false, false, false, true]);
  expect(await run(`return things.find({ where: { n: 3 } })`)).toEqual([
    { key: 'a', document: { state: 'shut', n: 3, kept: true } },
  ]);
  expect(await run(`return things.get('none')`)).toBeNull();
});

test('increments at once lose none, start at 0, and refuse what is not a number', async () => {
  const sums = await Promise.all(
    Array.from({ length: 12 }, () => run(`return things.increment('hits', 'constructor')`)),
  );
  expect(sums.sort((a, b) => a - b)).toEqual(Array.from({ length: 12 }, (_, index) => index + 1));
  expect(
    await run(`return host.batch((batch) => batch.collection('things').increment('hits', 'constructor', -12))`),
  ).toBe(true);
  expect(await run(`return things.get('hits')`)).toEqual({ constructor: 0 });
  await run(`await things.put('text', { n: 'one' })`);
  expect((await run(`return things.increment('text', 'n')`)).error).toContain('is not a number');
});

test('a batch of which one write is declined changes nothing, and otherwise does all', async () => {
  const id = Number((await member.call('GET user/info')).id);
  const batch = (job, amount) => `return host.batch((batch) => {
    batch.collection('things').increment('paid', 'n');
    batch.jobs.enqueue('${job}');
    batch.notify({ to: [${id}], message: '${job}' });
    batch.reputation.add({ userId: ${id}, amount: ${amount}, reason: 'Because' });
  })`;
  expect(await run(batch('declined', -1))).toBe(false);
  expect(await run(batch('done', 5))).toBe(true);

  await eventually(async () => expect(await run(`return things.get('done')`)).toEqual({}));
  expect(await run(`return [await things.get('declined'), await things.get('paid')]`)).toEqual([null, { n: 1 }]);
  const { list } = await member.call('GET notification/page', { type: 'inbox' });
  expect(list.map(({ notice }) => notice.message)).toEqual(['done']);
  expect(await reputationOf(member)).toBe(6);
});

test('a job in the form that the last release stored still runs', async () => {
  await runSql(site, `INSERT INTO jobs (queue, payload, run_at, claimed_until) VALUES ('plugin:store', '"old"', 0, 0)`);
  await eventually(async () => expect(await run(`return things.get('old')`)).toEqual({}));
});

test('a batch that passes a quota is undone whole', async () => {
  const { quotas } = await site.admin.call('GET admin/plugin/quotas', { plugin_slug_name: 'store' });
  const documents = (await run(`return things.count()`)) + 1;
  await site.admin.call('PUT admin/plugin/quotas', { plugin_slug_name: 'store', ...quotas, documents });
  const two = `return host.batch((batch) => ['x', 'y'].forEach((key) => batch.collection('things').increment(key, 'n')))`;
  expect((await run(two)).error).toContain('quota');
  expect(await run(`return things.get('x')`)).toBeNull();
  expect((await stateOf(site, 'store')).status).toBe('failing');
});

test('two bots that answer each other through jobs stop', async () => {
  for (const slug of ['ping', 'pong']) {
    const server = `onEvents: async (events, host) => { for (const event of events) await host.jobs.enqueue(event); },
      onJob: ({ questionId, commentId }, host) => host.bot.call('POST comment',
        { object_id: '1001' + String(questionId).padStart(13, '0'), original_text: 'About comment ' + commentId })`;
    await site.addPlugin(probe(slug, { sdk: '^0.2.0', permissions: ['bot'], events: ['comment.posted'], server }));
  }
  const { id } = await ask(member);
  await member.call('POST comment', { object_id: id, original_text: 'Go on, then.' });
  const count = async () => (await site.visitor.call('GET comment/page', { object_id: id })).count;
  // Each answers the member, and the other's answer to the member.
  await eventually(async () => expect(await count()).toBe(5));
  await eventually(async () =>
    expect(await runSql(site, `SELECT id FROM jobs WHERE queue LIKE '%plugin:p%'`)).toEqual([]),
  );
  expect(await count()).toBe(5);
});
