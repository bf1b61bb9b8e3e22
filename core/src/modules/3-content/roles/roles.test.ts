import { subjectOf } from '@askloom/sdk/contract';
import { inside, probe, remove } from '#test/archives';
import { addMembers } from '#test/moderation';
import {
  answer,
  ask,
  editOf,
  newSite,
  OPEN_SITE,
  searchIds,
  setSynonyms,
  switchPlugin,
  tagNamed,
  untilFound,
} from '#test/sites';
import { MEMBERS, move, newGroup, newSpace, newTeam, setMembers } from '#test/spaces';

const ON_POSTS = { on: ['question', 'answer'], write: 'plugin' };

const KEEPERS = probe('keepers', {
  permissions: ['members', 'restricted', 'storage'],
  roles: { keeper: { label: 'Keeper' } },
  fields: {
    danger: { ...ON_POSTS, type: 'text', label: 'Danger', display: 'warning' },
    holder: { ...ON_POSTS, type: 'number', label: 'Holder', read: 'plugin' },
  },
  commands: { keep: { on: ['article', 'answer'], label: 'Keep', access: ['role:keeper', 'field:holder'] } },
  server: 'commands: { keep: ({ seenVersion }) => ({ message: "Saw " + seenVersion }) }',
});

let site, asker, ada, bob;

beforeAll(async () => {
  site = await newSite(OPEN_SITE);
  [asker, ada, bob] = await addMembers(site, 3);
  await site.addPlugin(KEEPERS);
  await site.addPlugin(probe('outside', { permissions: ['members', 'content'], roles: { guide: { label: 'Guide' } } }));
});

const service = (name, input, slug = 'keepers') =>
  inside(site.visitor, slug, `host.${name}(${JSON.stringify(input).slice(1, -1)})`);
const member = ({ id }) => ({ type: 'member', id: +id });
const group = ({ id }) => ({ type: 'group', id: +id });
const spaceScope = ({ id }) => ({ type: 'space', id: +id });
const tagScope = async (name) => ({ type: 'tag', id: subjectOf('tag', (await tagNamed(site.admin, name)).tag_id).id });
const change = (scope, add, more = {}) => service('roles.change', [{ name: 'keeper', scope, add, ...more }]);
const holders = (spaceId, tagIds = [], slug?) =>
  service('roles.holders', [{ name: 'keeper', spaceId: +spaceId, tagIds }], slug);
const read = async (client, { id }) => (await client.call('GET answer/info', { id })).info;
const rolesOn = async (post) => (await read(site.admin, post)).author_roles;
const isOffered = async (client, post) => (await read(client, post)).commands !== undefined;
const listed = async (client, input = {}) =>
  (await client.call('GET roles', { name: 'keeper', ...input })).map(({ scope }) => scope.slug);
const setFields = (type, { id }, values) => service('fields.set', [{ type, id: subjectOf(type, id).id }, values]);

test("a role marks its holder's earlier answers, for as long as the question has the tag and the plugin runs", async () => {
  const question = await ask(asker, { tags: ['vpn'] });
  const [hers, his] = [await answer(ada, question), await answer(bob, question)];
  expect(await change(await tagScope('vpn'), [member(ada)])).toBe(true);
  expect([await rolesOn(hers), await rolesOn(his)]).toEqual([['Keeper'], undefined]);

  await switchPlugin(site, 'keepers', false);
  expect([await rolesOn(hers), await listed(ada)]).toEqual([undefined, []]);
  await switchPlugin(site, 'keepers', true);
  expect(await rolesOn(hers)).toEqual(['Keeper']);
  await asker.call('PUT question', editOf(question, { tags: ['support'] }));
  expect(await rolesOn(hers)).toBeUndefined();
});

test('a role follows its tag when that becomes a synonym, and is taken away under the main tag', async () => {
  await ask(asker, { tags: ['k8s'] });
  const post = await answer(ada, await ask(asker, { tags: ['kubernetes'] }));
  await change(await tagScope('k8s'), [member(ada)]);
  await setSynonyms(site.admin, 'kubernetes', ['k8s']);
  expect([await rolesOn(post), await listed(bob, { tags: 'k8s' })]).toEqual([['Keeper'], ['kubernetes']]);

  await change(await tagScope('kubernetes'), [], { remove: [member(ada)] });
  expect([await rolesOn(post), await listed(bob, { tags: 'k8s' })]).toEqual([undefined, []]);
});

test("a group's role is that of whoever is in it now", async () => {
  const team = await newGroup(site, [ada]);
  const post = await answer(ada, await ask(asker, { tags: ['mail'] }));
  const scope = await tagScope('mail');
  await change(scope, [group(team)]);
  expect([await rolesOn(post), await holders(1, [scope.id])]).toEqual([['Keeper'], [+ada.id]]);
  expect(await ada.call('GET roles', { name: 'keeper', tags: 'mail' })).toMatchObject([
    { is_mine: true, members: [], groups: [{ id: team.id }] },
  ]);

  await setMembers(site, team, [bob], [ada]);
  expect([await rolesOn(post), await holders(1, [scope.id])]).toEqual([undefined, [+bob.id]]);
  await site.admin.call('DELETE admin/group', { id: team.id });
  expect([await holders(1, [scope.id]), await listed(ada, { tags: 'mail' })]).toEqual([[], []]);
});

test('a command is offered to holders who may answer in the space, and to the member that a field names', async () => {
  const question = await ask(asker, { tags: ['wifi'] });
  const post = await answer(asker, question);
  await change(await tagScope('wifi'), [member(ada)]);
  expect([await isOffered(ada, post), await isOffered(bob, post)]).toEqual([true, false]);
  await setFields('answer', post, { holder: +bob.id });
  const run = { plugin_slug_name: 'keepers', name: 'keep', object_type: 'answer', object_id: post.id, version: 7 };
  expect(await bob.call('POST plugin/command', run)).toEqual({ message: 'Saw 7' });

  const readOnly = await newSpace(site, [[MEMBERS, 'read']]);
  await move(site.admin, question, readOnly);
  expect([await isOffered(ada, post), await holders(readOnly.id, [(await tagScope('wifi')).id])]).toEqual([false, []]);
});

test('a command for articles is not offered on questions', async () => {
  await change(spaceScope({ id: 1 }), [member(site.admin)]);
  const [article, question] = [await ask(site.admin, { is_article: true }), await ask(site.admin)];
  expect([article.commands?.length, question.commands]).toEqual([1, undefined]);
});

test('a restricted space and its tags have no roles for outsiders, nor for a plugin without the permission', async () => {
  const space = await newTeam(site, ada);
  await ask(ada, { tags: ['merger'], space: space.slug });
  const scopes = [spaceScope(space), await tagScope('merger')];
  for (const scope of scopes) {
    await change(scope, [member(ada), member(bob)]);
    expect(await service('roles.change', [{ name: 'guide', scope, add: [member(ada)] }], 'outside')).toBe(false);
  }
  expect(await listed(ada)).toEqual(expect.arrayContaining([space.slug, 'merger']));
  expect((await listed(bob)).filter((slug) => [space.slug, 'merger'].includes(slug))).toEqual([]);
  expect([await holders(space.id), await holders(space.id, [], 'outside')]).toEqual([[+ada.id], []]);

  const readers = async (slug) =>
    (await service('members.find', [{ spaceId: +space.id, ids: [+ada.id, +bob.id] }], slug)).map(({ id }) => id);
  expect([await readers('keepers'), await readers('outside')]).toEqual([[+ada.id], []]);
});

test("a plugin cannot change another's role, nor give one to a built-in group", async () => {
  const scope = spaceScope({ id: 1 });
  expect(await service('roles.change', [{ name: 'keeper', scope }], 'outside')).toEqual({
    error: expect.stringContaining('no role'),
  });
  expect(await change(scope, [group(MEMBERS)])).toEqual({ error: expect.stringContaining('built-in') });
});

test("a warning is in a post's replies, its search hit and its card, and a field on both types finds each by its own value", async () => {
  const question = await ask(asker, { title: 'About the quokka' });
  const [risky, safe] = [await answer(ada, question, 'A risky quokka.'), await answer(bob, question, 'A safe quokka.')];
  await setFields('answer', risky, { danger: 'It bites' });
  await untilFound(site.visitor, 'safe', safe);

  const warnings = ['Danger: It bites'];
  expect([(await read(site.visitor, risky)).warnings, (await read(site.visitor, safe)).warnings]).toEqual([
    warnings,
    undefined,
  ]);
  expect((await site.visitor.call('GET search', { q: 'quokka danger:*' })).list).toMatchObject([
    { object: { id: risky.id, warnings } },
  ]);
  expect(await service('content.getCards', [[risky.id]], 'outside')).toMatchObject([{ warnings }]);
  await setFields('question', question, { danger: 'It is shy' });
  expect((await searchIds(site.visitor, 'danger:*')).sort()).toEqual([question.id, risky.id]);
  expect(await searchIds(site.visitor, 'quokka danger:*')).toEqual([question.id]);
});

test('purging a plugin deletes its roles', async () => {
  expect(await listed(ada)).not.toEqual([]);
  await remove(site, 'keepers');
  await site.addPlugin(KEEPERS);
  expect(await listed(ada)).toEqual([]);
});
