import { parseId } from '@askloom/sdk/contract';
import { eventually } from '@askloom/sdk/testing';
import { inside, probe } from '#test/archives';
import { answer, ask, editOf, fieldError, newSite, OPEN_SITE, runSql, searchIds, setSynonyms } from '#test/sites';
import { tagNamed, untilFound } from '#test/sites';
import { newGroup, newTeam } from '#test/spaces';
import { MIGRATIONS } from '../../../../migrations';
import { openDatabase } from '../../../kernel/database';

/** Keeps a copy of each post, as an index does. */
const INDEX = probe('copier', {
  permissions: ['content'],
  fields: {
    city: { on: 'question', type: 'text', label: 'City' },
    verb: { on: 'question', type: 'choice', label: 'Verb', choices: ['bán', 'bàn'] },
  },
  events: ['post.changed'],
  server: `async onEvents(events, host) {
    for (const post of await host.content.getPosts(events.map(({ postId }) => postId))) (globalThis.copies ??= {})[post.id] = post;
  }`,
});

const posts = {};
let site, member, team;

const keyOf = ({ id }) => parseId(id).id;
const found = async (q, client = member) =>
  (await searchIds(client, q)).map((id) => Object.keys(posts).find((name) => posts[name].id === id) ?? id).sort();

beforeAll(async () => {
  site = await newSite(OPEN_SITE);
  member = await site.addMember();
  team = await newTeam(site, member);
  await site.addPlugin(INDEX);
  await site.admin.call('PUT admin/siteinfo/interface', { language: 'en_US', time_zone: 'Asia/Tokyo' });
  posts.old = await ask(member, {
    title: 'Kiln in Łódź',
    tags: ['all', 'إعدادات'],
    fields: { city: 'Łódź', verb: 'bán' },
  });
  posts.open = await ask(site.admin, { title: 'Kiln noises', tags: ['all', 'café'], fields: { verb: 'bàn' } });
  posts.secret = await ask(member, { title: 'Kiln prices', tags: ['all', 'cafe', 'budget'], space: team.slug });
  posts.reply = await answer(site.admin, posts.old, 'Try a pyrometer.');
  await runSql(
    site,
    `UPDATE questions SET created_at = ${Date.parse('2019-12-31T16:00Z')} WHERE id = ${keyOf(posts.old)}`,
  );
  await untilFound(member, 'pyrometer', posts.reply);
});

test.each([
  ['[all] created:2020-01-01', ['old']],
  ['[all] created:2019', []],
  ['kiln created:>2019 created:<2021', ['old']],
  ['kiln is:question created:7d..', ['open', 'secret']],
  ['kiln is:question -created:7d..', ['old']],
  ['kiln is:question lastactive:1d..', ['old', 'open', 'secret']],
  ['[all] updated:..1y', []],
  ['pyrometer answered:yes', ['reply']],
  ['pyrometer answered:accepted', []],
  ['kiln answered:no', ['open', 'secret']],
  ['[all] -answers:0 -is:answer', ['old']],
  ['[all] -is:question', ['reply']],
  ['[all] -user:me', ['open', 'reply']],
  ['[all] -[cafe] -[إعدادات]', ['open']],
  ['[all] -[unknown] -space:unknown -isaccepted:no', ['old', 'open', 'secret']],
  ['[WARN] pyrometer reads low', ['reply']],
  ['[café] pyrometer reads low', []],
  ['[unknown] pyrometer reads low', []],
  ['[all] -city:*', ['open', 'secret']],
])('%s finds %j', async (q, expected) => {
  expect(await found(q)).toEqual(expected);
});

test('a query may consist of nothing but negated tags', async () => {
  const others = Array.from({ length: 38 }, (_, at) => `-[${String.fromCodePoint(0x4e00 + at)}]`);
  expect(await found(`${others.join(' ')} -[support]`, site.visitor)).toEqual(['old', 'open', 'reply']);
});

test('to an outsider, a restricted tag is a word like any that names no tag', async () => {
  expect(await found('[BUDGET] pyrometer reads low')).toEqual([]);
  expect(await found('[BUDGET] pyrometer reads low', site.visitor)).toEqual(['reply']);
});

test('a space can be left out', async () => {
  expect(await found(`[all] is:question -space:${team.slug}`)).toEqual(['old', 'open']);
});

test('a date that does not exist is refused, except while it is being typed', async () => {
  const q = 'kiln created:2024-0';
  expect(await member.attempt('GET search', { q })).toMatchObject(fieldError('q', 'created:2024-0'));
  expect((await member.call('GET search/suggestions', { q })).questions).toEqual([]);
});

describe('another spelling', () => {
  const slugsOf = (tags) => tags.map((tag) => tag.slug_name);

  async function expectFound() {
    const names = (list) => list.map((one) => one.display_name);
    expect(slugsOf(await member.call('GET question/tags', { tag: 'اعد' }))).toEqual(['إعدادات']);
    expect(slugsOf((await member.call('GET tags/page', { slug_name: 'اعدادات' })).list)).toEqual(['إعدادات']);
    expect(await found('[اعدادات] city:lodz is:question')).toEqual(['old']);
    expect(names(await site.admin.call('GET user/info/search', { username: 'ELODIE' }))).toEqual(['Élodie Groß']);
    expect(names((await member.call('GET user/page', { query: 'gross' })).list)).toEqual(['Élodie Groß']);
    expect(await site.admin.call('GET admin/question/page', { query: 'IN LODZ' })).toMatchObject({ count: 1 });
  }

  test('finds a tag, a member, a group, a title and a value of a field', async () => {
    await member.call('PUT user/info', { display_name: 'Élodie Groß' });
    await expectFound();
    for (const name of ['Aide équipe', 'Équipe']) await newGroup(site, [], { name });
    const { list } = await member.call('GET group/page', { query: 'equipe' });
    expect(list.map(({ name }) => name)).toEqual(['Équipe', 'Aide équipe']);
  });

  test('gives way to the exact one, if the viewer knows that', async () => {
    expect(slugsOf(await member.call('GET question/tags', { tag: 'café' }))).toEqual(['café', 'cafe']);
    expect([await found('[cafe]'), await found('[cafe]', site.visitor)]).toEqual([['secret'], ['open']]);
    expect([await found('verb:bàn'), await found('verb:ban is:question')]).toEqual([['open'], ['old', 'open']]);
  });

  test('finds what an earlier release stored', async () => {
    const { database, dataDir } = site;
    const db = await openDatabase(
      database.url ? { dialect: 'postgres', url: database.url } : { dialect: 'sqlite', file: `${dataDir}/askloom.db` },
    );
    await db.write(async (tx) => {
      const run = (text) => tx.query({ text, values: [] });
      await run('UPDATE users SET display_name_key = lower(display_name)');
      await run('UPDATE tags SET name_key = name, slug_key = slug');
      await run('UPDATE questions SET title_key = NULL');
      await run("UPDATE field_values SET text_key = 'łódź' WHERE name = 'city'");
      const { up } = MIGRATIONS.find(({ name }) => name.endsWith('folded-keys'));
      await up({ dialect: tx.dialect, run: () => undefined, query: (statement) => tx.query(statement) });
    });
    await db.close();
    await expectFound();
  });
});

test("a plugin's copy of a post follows its tags and its listing", async () => {
  const question = await ask(member, { tags: ['first', 'other'] });
  const reply = await answer(member, question);
  const copyOf = (post) => inside(site.visitor, 'copier', `globalThis.copies?.[${keyOf(post)}] ?? null`);
  const hasTags = (...slugs) => eventually(async () => expect((await copyOf(question)).tags.sort()).toEqual(slugs));
  const idOf = async (slug) => (await tagNamed(site.admin, slug)).tag_id;

  await member.call('PUT question', editOf(question, { tags: ['first'] }));
  await hasTags('first');
  await site.admin.call('PUT tag', { tag_id: await idOf('first'), slug_name: 'second' });
  await hasTags('second');
  const second = await idOf('second');
  await setSynonyms(site.admin, 'other', ['second']);
  await hasTags('other', 'second');
  await site.admin.call('PUT tag', { tag_id: await idOf('other'), slug_name: 'main' });
  await hasTags('main', 'second');
  await setSynonyms(site.admin, 'main', []);
  await hasTags('second');
  await site.admin.call('POST tag/merge', { source_tag_id: second, target_tag_id: await idOf('main') });
  await hasTags('main');

  for (const operation of ['hide', 'show']) {
    await site.admin.call('PUT question/operation', { id: question.id, operation });
    const isListed = operation === 'show';
    await eventually(async () =>
      expect([await copyOf(question), await copyOf(reply)]).toMatchObject([{ isListed }, { isListed, tags: [] }]),
    );
  }
});
