// SQLite only: these faults are in a plugin's process.
import { eventually } from '@askloom/sdk/testing';
import { archive, inside, probe, remove, stateOf } from '#test/archives';
import { answer, ask, newSite, switchPlugin, untilFound } from '#test/sites';

let site, member;

beforeAll(async () => {
  site = await newSite();
  member = await site.addMember();
});

afterEach(() => site && remove(site, 'culprit'));

const transforming = (body) => ({ type: 'render', server: `{ render: { transform() { ${body} } } }` });

test.each([
  ['throws on load', { type: 'render', server: "(() => { throw new Error('Broken import') })()" }, 'Broken import'],
  ['throws in a hook', transforming("throw new TypeError('No such thing')"), 'No such thing'],
  ['never answers', transforming('return new Promise(() => {})'), 'no answer within'],
  ['loops forever', transforming('for (;;);'), 'no answer within'],
  ['exits', transforming('process.exit(7)'), 'code 7'],
  [
    'throws outside any call',
    transforming("setTimeout(() => { throw new Error('Stray') }); return new Promise(() => {})"),
    'Stray',
  ],
  ['exhausts its heap', transforming('const all = []; for (;;) all.push(new Array(1e6).fill(0.5));'), 'out of memory'],
  [
    'exhausts memory with buffers',
    transforming('const all = []; while (all.length < 60) all.push(Buffer.alloc(1e7, 1)); for (;;);'),
    'out of memory',
  ],
  ['returns the wrong shape', transforming('return { html: 1 }'), 'wrong shape'],
])('while a plugin %s, members read and post, and the admin is told which and why', async (_, plugin, reason) => {
  await site.addPlugin(archive('culprit', plugin));

  const question = await ask(member, { content: 'Still **works**' });
  expect(question.html).toContain('<strong>works</strong>');
  await answer(member, question);
  expect(await (await fetch(`${site.url}/questions/${question.id}`)).text()).toContain('<strong>works</strong>');

  await eventually(async () => {
    expect(await site.admin.call('GET admin/plugins', { status: 'failing' })).toMatchObject([
      { slug_name: 'culprit', last_error: expect.stringContaining(reason) },
    ]);
  });
});

test('a plugin that keeps crashing is quarantined until it is enabled again', async () => {
  await site.addPlugin(archive('culprit', { server: '{ start: () => process.exit(1) }' }));
  await eventually(async () => expect((await stateOf(site, 'culprit')).last_error).toContain('stays down'));
  await switchPlugin(site, 'culprit', true);
  expect((await stateOf(site, 'culprit')).last_error).not.toContain('stays down');
});

test('a route that fails is a 503 for that call alone, and shows in the activity', async () => {
  await site.addPlugin(probe('culprit'));
  expect((await member.attemptRoute('culprit', 'POST run', { code: "console.log('said'); null.boom" })).code).toBe(503);
  expect((await stateOf(site, 'culprit')).status).toBe('failing');
  expect(await inside(member, 'culprit', '1')).toBe(1);
  expect((await stateOf(site, 'culprit')).status).toBe('active');

  await eventually(async () => {
    const { log, median_ms: median } = await site.admin.call('GET admin/plugin/activity', {
      plugin_slug_name: 'culprit',
    });
    expect(log.map(({ message }) => message)).toEqual(
      expect.arrayContaining(['said', expect.stringMatching(/POST run: .*boom.*\n +at /)]),
    );
    expect(median).toBeGreaterThan(0);
  });
});

test('when a search plugin fails, the bundled search answers', async () => {
  await site.addPlugin(
    archive('culprit', {
      type: 'search',
      link: 'https://search.example',
      server: "{ search: { query() { throw new Error('Down') } } }",
    }),
  );
  expect(await stateOf(site, 'search-database')).toMatchObject({ enabled: false, status: 'standby' });
  expect(await site.visitor.call('GET search/desc')).toMatchObject({ name: 'culprit', link: 'https://search.example' });
  await untilFound(member, 'pangolin', await ask(member, { content: 'A pangolin.' }));
});

test('when a connector fails or oversteps, that login is refused; when an editor fails, its tools are hidden', async () => {
  const server =
    "{ connector: { authenticate: () => ({ userId: 1 }) }, editor: { tools() { throw new Error('Down') } } }";
  await site.addPlugin(archive('culprit', { type: ['connector', 'editor'], server }));
  expect(
    (await site.visitor.attempt('POST connector/credentials', { slug_name: 'culprit', credentials: {} })).code,
  ).toBe(503);
  expect((await stateOf(site, 'culprit')).last_error).toContain('"passwords"');
  expect(await member.call('GET editor/tools')).toEqual([]);
});

test("a browser's report reaches the admin, without a stranger's words", async () => {
  await site.addPlugin(probe('culprit'));
  const report = { plugin_slug_name: 'culprit', failure: 'render', detail: 'Call this number' };
  await member.call('POST plugin/report', report);
  expect((await stateOf(site, 'culprit')).last_error).toBe('Its interface threw an error in a browser.');
  await site.admin.call('POST plugin/report', report);
  expect(await stateOf(site, 'culprit')).toMatchObject({
    status: 'failing',
    last_error: expect.stringContaining('Call this number'),
  });
});

test('a call that fails after its plugin was disabled is not held against the next run', async () => {
  await site.addPlugin(probe('culprit'));
  const code = "new Promise((_, reject) => process.once('SIGUSR2', () => reject(new Error('Too late'))))";
  const late = site.admin.attemptRoute('culprit', 'POST run', { code });
  await eventually(async () => expect(await inside(site.admin, 'culprit', "process.listenerCount('SIGUSR2')")).toBe(1));
  const pid = await inside(site.admin, 'culprit', 'process.pid');

  for (const enabled of [false, true]) await switchPlugin(site, 'culprit', enabled);
  process.kill(pid, 'SIGUSR2');
  expect((await late).code).toBe(503);
  expect(await stateOf(site, 'culprit')).toMatchObject({ status: 'active', last_error: '' });
});
