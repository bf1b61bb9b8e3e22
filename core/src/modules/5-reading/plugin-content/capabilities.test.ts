// SQLite only: commands, views and events add no SQL that differs between the databases.
import { eventually } from '@askloom/sdk/testing';
import { inside, probe, stateOf } from '#test/archives';
import { advanceClock, answer, ask, comment, fieldError, MINUTE, newSite, OPEN_SITE, reread } from '#test/sites';
import { switchPlugin, tagNamed, withToken } from '#test/sites';
import { move, newTeam } from '#test/spaces';

const EVERYWHERE = ['question', 'answer', 'comment', 'member', 'tag'];
const EVENTS = `tag.created tag.edited tag.merged tag.deleted tag.recovered space.created space.edited search.performed
  question.pinned question.unpinned question.unlisted question.listed question.bookmarked answer.unaccepted`.split(
  /\s+/,
);

const COMMANDS = {
  echo: {
    on: EVERYWHERE,
    label: 'label',
    input: { type: 'object', properties: { count: { type: 'integer', maximum: 3 } } },
  },
  own: { on: 'question', label: 'Own', access: 'author', when: { holder: false } },
  held: { on: 'answer', label: 'Held', when: { holder: '$user' } },
  root: { on: 'tag', label: 'Root', access: 'admin' },
};
const VIEWS = { '/board': {}, '/private': {}, sidebar: {}, question: {} };

const PLUGIN = probe('able', {
  permissions: ['storage', 'content', 'caller', 'members'],
  collections: { notes: {} },
  fields: { holder: { on: 'question', type: 'number', label: 'Holder', read: 'plugin', write: 'plugin' } },
  commands: COMMANDS,
  pages: [
    { path: '/board', title: 'Board' },
    { path: '/private', title: 'Private', access: 'staff' },
  ],
  views: VIEWS,
  classes: ['board'],
  events: EVENTS,
  files: { 'locales/en_US.json': '{ "label": "Echo" }', 'locales/zh_CN.json': '{ "label": "回声" }' },
  server: `
    commands: Object.fromEntries(${JSON.stringify(Object.keys(COMMANDS))}.map((name) => [name, (...given) => globalThis.script(...given)])),
    views: Object.fromEntries(${JSON.stringify(Object.keys(VIEWS))}.map((name) => [name, (...given) => globalThis.script(...given)])),
    onEvents: (events) => void (globalThis.heard ??= []).push(...events)`,
});

let site, member, other, space;
let serial = 0;

const run = (expression) => inside(site.visitor, 'able', expression);
/** Storing something also ends the cached views. */
const behave = (script) =>
  run(`{ globalThis.script = ${script}; await host.collection('notes').put('n', { n: ${(serial += 1)} }); }`);
const command = (client, name, type, id, input?) =>
  client.attempt('POST plugin/command', { plugin_slug_name: 'able', name, object_type: type, object_id: id, input });
const view = (client, name, more = {}, init?) =>
  client.attempt('GET plugin/view', { plugin_slug_name: 'able', name, ...more }, init);
const htmlOf = async (...given) => (await view(...given)).data.html;
const offered = ({ commands = [] }) => commands.map(({ name }) => name);

beforeAll(async () => {
  site = await newSite({ ...OPEN_SITE, basePath: '/qa' });
  [member, other] = [await site.addMember(), await site.addMember()];
  await site.addPlugin(PLUGIN);
  space = await newTeam(site, member);
});

describe('a command', () => {
  test('is offered in each kind of menu, and is told what it is about', async () => {
    await behave(
      '({ subject, user }) => ({ message: [subject.type, subject.name, user.username].join(), url: subject.url })',
    );
    const question = await ask(member);
    const [reply, remark] = [await answer(member, question), await comment(member, question)];
    const { username } = member;
    const [profile, tag] = [await other.call('GET personal/user/info', { username }), await tagNamed(other, 'support')];
    const subjects = [
      ['question', await reread(other, question), question.id, question.title],
      ['answer', reply, reply.id, question.title],
      ['comment', remark, remark.comment_id, question.title],
      ['member', profile, profile.id, username],
      ['tag', tag, tag.tag_id, 'support'],
    ];
    for (const [type, thing, id, name] of subjects) {
      expect(thing.commands).toEqual([{ plugin_slug_name: 'able', name: 'echo', label: 'Echo', has_dialog: false }]);
      expect((await command(other, 'echo', type, id)).data).toEqual({
        message: [type, name, other.username].join(),
        url: expect.stringContaining(`${site.url}/`),
      });
    }
    expect(offered(await reread(site.visitor, question))).toEqual([]);
  });

  test('runs only for those who are offered it now', async () => {
    await behave('({ subject, user }, host) => host.fields.set(subject, { holder: user.id }).then(() => undefined)');
    const question = await ask(member);
    const { id } = await answer(other, question);
    const onAnswer = async (client) =>
      offered((await client.call('GET answer/page', { question_id: question.id })).list[0]);
    expect([offered(question), await onAnswer(member)]).toEqual([['echo', 'own'], ['echo']]);
    expect((await command(other, 'own', 'question', question.id)).code).toBe(400);

    expect((await command(member, 'own', 'question', question.id)).code).toBe(200);
    expect((await command(member, 'own', 'question', question.id)).msg).toContain('not available');
    expect([await onAnswer(member), await onAnswer(other)]).toEqual([['echo', 'held'], ['echo']]);
    expect((await command(other, 'held', 'answer', id)).code).toBe(400);
    expect((await command(await withToken(site.admin, 'write'), 'root', 'tag', question.tags[0].tag_id)).code).toBe(
      403,
    );
  });

  test('is not offered in a restricted space without the permission, and gives no post away', async () => {
    const question = await ask(member, { space: space.slug });
    expect([offered(question), (await command(member, 'echo', 'question', question.id)).code]).toEqual([[], 400]);
    expect(await command(other, 'echo', 'question', question.id)).toEqual(
      await command(other, 'echo', 'question', '10010000000099999'),
    );
  });

  test('has its input checked, may refuse, and is named in the admin when it fails', async () => {
    const { id } = await ask(member);
    await behave(
      `({ input }) => ({ $askloom: 'refusal', status: 401, message: 'Not ' + input.count, field: 'count' })`,
    );
    expect(await command(member, 'echo', 'question', id, { count: 4 })).toMatchObject(fieldError('count', 'at most 3'));
    expect(await command(member, 'echo', 'question', id, { count: '2' })).toMatchObject(fieldError('count', 'Not 2'));
    await behave(`() => ({ url: 'javascript:alert(1)' })`);
    expect((await command(member, 'echo', 'question', id)).code).toBe(503);
    expect((await stateOf(site, 'able')).last_error).toContain('command echo');
  });
});

describe('a view', () => {
  test('is sanitised, and its links to the site are followed under the base path', async () => {
    await behave(`() => '<p class="board other" onclick="x()"><script>x()</script><a href="/tags">a</a>' +
      '<a href="${site.url}/users">b</a><a href="https://example.org">c</a><a href="javascript:x()">d</a>'`);
    expect(await htmlOf(site.visitor, 'sidebar')).toBe(
      '<p class="board"><a href="/qa/tags">a</a><a href="/qa/users">b</a><a href="https://example.org" rel="nofollow ugc noopener">c</a><a>d</a></p>',
    );
  });

  test('is made once for everyone, by address and language, until its time is up or the plugin stores something', async () => {
    await behave(
      `({ t, path, query }) => [t('label'), path, query.page, (globalThis.made = (globalThis.made ?? 0) + 1)].join()`,
    );
    const board = (client, address, init?) => htmlOf(client, '/board', { address }, init);
    expect(await Promise.all([board(member, '/board'), board(site.visitor, '/board')])).toEqual([
      'Echo,/board,,1',
      'Echo,/board,,1',
    ]);
    expect(await board(member, '/board/2030?page=2')).toBe('Echo,/board/2030,2,2');
    expect(await board(member, '/board', { headers: { 'Accept-Language': 'zh-CN' } })).toBe('回声,/board,,3');
    await advanceClock(site, 2 * MINUTE);
    expect(await board(member, '/board')).toBe('Echo,/board,,4');
    await run(`host.collection('notes').delete('n')`);
    expect(await board(member, '/board')).toBe('Echo,/board,,5');
  });

  test('stops showing a question as soon as that is restricted', async () => {
    const question = await ask(member);
    await behave(`async (_request, host) => (await host.content.call('GET question/page', {})).list[0].title`);
    expect(await htmlOf(other, 'sidebar')).toBe(question.title);
    await move(site.admin, question, space);
    expect(await htmlOf(other, 'sidebar')).not.toBe(question.title);

    await behave('({ subject }) => subject.name');
    expect((await view(member, 'question', { object_id: question.id })).data.status).toBe('empty');
    expect((await view(other, 'question', { object_id: question.id })).reason).toBe('error.question.not_found');
  });

  test('keeps to its page’s access, and only an open page is in the sitemap', async () => {
    await behave(`() => 'Hello'`);
    const codes = await Promise.all(
      [site.visitor, member, site.admin].map(async (client) => (await view(client, '/private')).code),
    );
    expect(codes).toEqual([401, 403, 200]);
    const sitemap = await (await fetch(`${site.url}/sitemap.xml`)).text();
    expect(sitemap).toContain(`<loc>${site.url}/board</loc>`);
    expect(sitemap).not.toContain('/private');
  });

  test.each([
    ['throws', `() => { throw new Error('Oops'); }`],
    ['hangs', '() => new Promise(() => {})'],
    ['returns nonsense', '() => 42'],
  ])('that %s stays away, and is named in the admin', async (_what, script) => {
    await behave(script);
    expect((await view(member, 'sidebar')).data).toEqual({ status: 'failed', html: '' });
    await eventually(async () => expect((await stateOf(site, 'able')).last_error).toContain('view sidebar'));
    expect((await fetch(site.url)).status).toBe(200);
  });
});

test('plugins hear of tags, placings, bookmarks and searches, and of no restricted space', async () => {
  await run('void (globalThis.heard = [])');
  const question = await ask(member, { tags: ['one', 'two'] });
  const { id } = await answer(other, question);
  const [source, target] = question.tags.map((tag) => tag.tag_id);
  const { admin } = site;
  await admin.call('PUT admin/space', { id: space.id, name: 'Renamed' });
  await admin.call('PUT admin/space', { id: '1', name: 'Open' });
  await admin.call('PUT tag', { tag_id: target, original_text: 'Described.' });
  await admin.call('POST tag/merge', { source_tag_id: source, target_tag_id: target });
  await admin.call('DELETE tag', { tag_id: source });
  await admin.call('POST tag/recover', { tag_id: source });
  for (const operation of ['pin', 'unpin', 'hide', 'show'])
    await admin.call('PUT question/operation', { id: question.id, operation });
  await member.call('POST collection/switch', { object_id: question.id, bookmark: true });
  for (const answerId of [id, '0'])
    await member.call('POST answer/acceptance', { question_id: question.id, answer_id: answerId });
  await member.call('GET search', { q: 'merger' });
  await site.visitor.call('GET search', { q: 'zebra' });

  await eventually(async () =>
    expect((await run('globalThis.heard')).at(-1)).toMatchObject({ query: 'zebra', count: 0 }),
  );
  expect((await run('globalThis.heard')).map(({ name }) => name).join(' ')).toBe(
    'tag.created tag.created space.edited tag.edited tag.merged tag.deleted tag.recovered question.pinned question.unpinned ' +
      'question.unlisted question.listed question.bookmarked answer.unaccepted search.performed',
  );
});

test('the steps of a search reach a plugin without the searcher, and only those of people with no restricted space', async () => {
  expect(await member.call('GET search', { q: 'unheard' })).not.toHaveProperty('wants_progress');
  const server = 'onEvents: (events) => void (globalThis.heard ??= []).push(...events)';
  await site.addPlugin(probe('curious', { permissions: ['members'], events: ['search.followed'], server }));
  const search = { search_id: 'abcdefgh', step: 'followed', count: 2 };
  await site.admin.call('POST search/progress', { ...search, q: 'merger' });
  await (await site.addMember()).call('POST search/progress', { ...search, q: `[support] space:${space.slug}` });

  await eventually(async () =>
    expect(await inside(site.visitor, 'curious', 'globalThis.heard')).toEqual([
      {
        name: 'search.followed',
        at: expect.any(Number),
        searchId: 'abcdefgh',
        query: `[support] space:${space.slug}`,
        count: 2,
        within: { spaceId: null, tagIds: [1] },
        isRestricted: false,
      },
    ]),
  );
});

test('a command whose condition names no field is not offered, and the admin is told', async () => {
  const commands = { go: { on: 'question', label: 'Go', when: { woh: false } } };
  await site.addPlugin(probe('misspelt', { commands, server: 'commands: { go() {} }' }));
  expect(offered(await ask(member))).not.toContain('go');
  expect(await stateOf(site, 'misspelt')).toMatchObject({
    status: 'failing',
    last_error: expect.stringContaining('woh'),
  });
});

test('a plugin’s time follows the site’s, and a failed call says what was wrong with it', async () => {
  await site.addPlugin(probe('later', { permissions: ['content'] }));
  expect(await inside(site.visitor, 'later', 'Math.round((host.now() - Date.now()) / 60000)')).toBe(2);
  const { error } = await inside(site.visitor, 'later', `host.content.call('GET search', { q: 'a'.repeat(300) })`);
  expect(error).toContain('q: Must be at most 200');
});

test('a plugin that is off offers and shows nothing', async () => {
  await switchPlugin(site, 'able', false);
  expect([offered(await ask(member)), (await view(member, '/board')).data.status]).toEqual([[], 'empty']);
});
