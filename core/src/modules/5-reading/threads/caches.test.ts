import { randomBytes } from 'node:crypto';
import { eventually } from '@askloom/sdk/testing';
import { answer, ask, comment, editOf, idsOf, newSite, OPEN_SITE, reputationOf, reread } from '#test/sites';
import { switchPlugin } from '#test/sites';

let site, writer, reader;

beforeAll(async () => {
  site = await newSite({ ...OPEN_SITE, env: { METRICS: 'on' } });
  [writer, reader] = [await site.addMember(), await site.addMember()];
  await site.admin.call('PUT admin/siteinfo/write', { restrict_answer: false });
});

const figure = async (name) =>
  Number(new RegExp(`^${name} (.*)`, 'm').exec(await (await fetch(`${site.url}/metrics`)).text())[1]);
const page = async (address) => (await fetch(site.url + address)).text();

/** How many queries something takes on a quiet site, once what can be remembered is. Background work can only add some. */
async function queriesFor(read) {
  await eventually(async () => expect(await figure('askloom_jobs_due')).toBe(0), 60_000);
  const counts = [];
  for (let round = 0; round < 3; round += 1) {
    const before = await figure('askloom_database_reads_total');
    await read();
    counts.push((await figure('askloom_database_reads_total')) - before);
  }
  return Math.min(...counts);
}

test('a list and a thread take the same few queries, however much they hold', async () => {
  const question = await ask(writer);
  const add = async () => {
    await ask(writer, { tags: [`tag-${randomBytes(3).toString('hex')}`] });
    const answered = await answer(reader, question);
    await comment(writer, answered);
    await writer.call('POST vote/up', { object_id: answered.id });
  };
  const costs = async () => [
    await queriesFor(() => reader.call('GET question/page', { page_size: 20 })),
    await queriesFor(() => reread(reader, question)),
    await queriesFor(() => reader.call('GET answer/page', { question_id: question.id })),
    await queriesFor(() => reader.call('GET notification/status')),
  ];
  await add();
  const few = await costs();
  for (let more = 0; more < 12; more += 1) await add();
  expect(await costs()).toEqual(few);
  expect(few).toEqual([3, 8, 6, 0]);
});

test('a visitor’s list is served without a query, as JSON and as a page with a nonce of its own', async () => {
  expect([
    await queriesFor(() => site.visitor.call('GET question/page', {})),
    await queriesFor(() => page('/questions')),
  ]).toEqual([0, 0]);
  const nonces = [];
  for (const response of [await fetch(`${site.url}/questions`), await fetch(`${site.url}/questions`)]) {
    nonces.push(/'nonce-(.*?)'/.exec(response.headers.get('content-security-policy'))[1]);
    expect(new Set((await response.text()).match(/(?<= nonce=")[^"]*/g))).toEqual(new Set([nonces.at(-1)]));
  }
  expect(nonces[0]).not.toBe(nonces[1]);
});

const everywhere = async (question) =>
  JSON.stringify(
    [
      await page('/questions'),
      await page('/tags/support'),
      await page(`/questions/${question.id}`),
      await site.visitor.call('GET question/page', {}),
    ].map((shown) => JSON.stringify(shown).includes(question.title)),
  );

test('a write shows on the very next read, and a hidden post is gone at once', async () => {
  const asked = await ask(writer, { title: 'Before the edit' });
  expect(await everywhere(asked)).toBe('[true,true,true,true]');
  await writer.call('PUT question', editOf(asked, { title: 'After the edit' }));
  const question = await reread(writer, asked);
  expect(await everywhere(question)).toBe('[true,true,true,true]');

  await reader.call('POST vote/up', { object_id: question.id });
  await writer.call('PUT user/info', { display_name: 'Renamed' });
  expect((await site.visitor.call('GET question/page', {})).list[0]).toMatchObject({
    vote_count: 1,
    operator: { display_name: 'Renamed', rank: await reputationOf(writer) },
  });

  await site.admin.call('PUT question/operation', { id: question.id, operation: 'hide' });
  expect(await everywhere(question)).toBe('[false,false,true,false]');
  await site.admin.call('DELETE question', { id: question.id });
  expect(await everywhere(question)).toBe('[false,false,false,false]');
});

test('one viewer’s reply never reaches another', async () => {
  const question = await ask(writer);
  await reader.call('POST vote/up', { object_id: (await answer(writer, question)).id });
  const voteSeenBy = async (client) =>
    (await client.call('GET answer/page', { question_id: question.id })).list[0].vote_status;
  const seen = [];
  for (const client of [reader, site.visitor, reader, writer, site.visitor])
    seen.push([await voteSeenBy(client), (await client.call('GET user/info'))?.id]);
  expect(seen).toEqual([
    ['vote_up', reader.id],
    ['', undefined],
    ['vote_up', reader.id],
    ['', writer.id],
    ['', undefined],
  ]);
});

test('making the site private ends what visitors had been served', async () => {
  const question = await ask(writer);
  expect(await everywhere(question)).toBe('[true,true,true,true]');
  await site.admin.call('PUT admin/siteinfo/login', { login_required: true });
  expect([
    (await site.visitor.attempt('GET question/page', {})).code,
    (await page('/questions')).includes(question.title),
  ]).toEqual([401, false]);
  await site.admin.call('PUT admin/siteinfo/login', { login_required: false });
});

test('pages read from either end of a list, of the site or of a tag, make up the whole of it', async () => {
  await site.run('seed', '--questions', '60');
  for (const filter of [{}, { tag: 'javascript' }, { tag: 'support', order: 'score' }, { order: 'unanswered' }]) {
    const { count, list } = await reader.call('GET question/page', { ...filter, page_size: 1000 });
    const paged = [];
    for (let number = 1; paged.length < count; number += 1)
      paged.push(...(await reader.call('GET question/page', { ...filter, page: number, page_size: 3 })).list);
    expect([count, idsOf(paged)]).toEqual([list.length, idsOf(list)]);
  }
  expect((await site.run('check')).code).toBe(0);
});

test('a word in every thread finds each once, the strongest first, and a rare word still counts', async () => {
  const old = await ask(writer, { title: 'The the problem of the wombat' });
  await site.run('seed', '--questions', '700');
  const { count, list } = await reader.call('GET search', { q: 'the' });
  expect(count).toBeGreaterThan(700);
  expect(count).toBeLessThanOrEqual((await reader.call('GET question/page', {})).count);
  expect(list[0].object.id).toBe(old.id);
  expect((await reader.call('GET question/similar', { title: 'wombat error' }))[0].id).toBe(old.id);
});

test('an answer says that it is not bookmarked, and does not tell its author’s language', async () => {
  const author = await site.addMember();
  await author.call('PUT user/interface', { language: 'zh_CN', color_scheme: 'dark' });
  const question = await ask(writer);
  await answer(author, question);
  expect((await author.call('GET user/info')).language).toBe('zh_CN');
  expect((await site.visitor.call('GET answer/page', { question_id: question.id })).list).toMatchObject([
    { collected: false, user_info: { id: author.id, language: 'Default' } },
  ]);
});

// Last, since it leaves the plugins on.
test('with every feature plugin on, a list and a thread take one query more, and call no plugin', async () => {
  const bundled = ['secret-guard', 'custom-fields', 'bounties', 'diagrams'];
  for (const slug of bundled) await switchPlugin(site, slug, true);
  await site.addPlugin('dist/examples/example-ticket.tgz');
  const questions = [{ label: 'Version', key: 'version', listed: true }];
  await site.admin.call('PUT admin/plugin/config', { plugin_slug_name: 'custom-fields', config_fields: { questions } });
  const question = await ask(writer, { fields: { version: '1' } });
  for (let more = 2; more < 6; more += 1) {
    await ask(writer, { fields: { version: String(more) } });
    await comment(writer, await answer(reader, question));
  }
  const activityOf = (slug) => site.admin.call('GET admin/plugin/activity', { plugin_slug_name: slug });
  const calls = () => Promise.all([...bundled, 'example-ticket'].map(async (slug) => (await activityOf(slug)).calls));
  await eventually(async () => expect(await figure('askloom_jobs_due')).toBe(0), 60_000);
  const before = await calls();

  expect([
    await queriesFor(() => reader.call('GET question/page', { page_size: 2 })),
    await queriesFor(() => reader.call('GET question/page', { page_size: 20 })),
    await queriesFor(() => reread(reader, question)),
    await queriesFor(() => reader.call('GET answer/page', { question_id: question.id })),
  ]).toEqual([4, 4, 9, 7]);
  expect((await reader.call('GET question/page', {})).list[0].fields).toEqual({ version: '5' });
  expect(await calls()).toEqual(before);
});
