import { subjectOf } from '@askloom/sdk/contract';
import { conformanceSuite, eventually } from '@askloom/sdk/testing';
import { addMembers, entries } from '#test/moderation';
import { untilIdle } from '#test/restricted-posts';
import {
  advanceClock,
  answer,
  ask,
  editOf,
  fieldError,
  HOUR,
  newSite,
  OPEN_SITE,
  switchPlugin,
  tagNamed,
} from '#test/sites';
import { newGroup, newSpace, newTeam } from '#test/spaces';
import manifest from '../plugin.json';

const NEW = 'There is a new question in your area of expertise.';
const WAITING = 'A question in your area of expertise still has no answer.';

let site, asker, ada, bob, team;

const tag = async (name) => ({ type: 'tag', id: subjectOf('tag', (await tagNamed(site.admin, name)).tag_id).id });
const space = ({ id }) => ({ type: 'space', id: +id });
const holder = ({ id, handle }) => ({ type: handle ? 'group' : 'member', id: +id });
const name = (client, scope, add, remove = []) =>
  client.attemptRoute('experts', 'PATCH experts', { scope, add: add.map(holder), remove: remove.map(holder) });
const get = async (client, route, input?) => (await client.attemptRoute('experts', `GET ${route}`, input)).data;
const toldOf = async (member, { id }) =>
  (await entries(member))
    .filter((entry) => entry.notice && entry.object_info.object_id === id)
    .map(({ notice }) => notice.message);

beforeAll(async () => {
  site = await newSite(OPEN_SITE);
  [asker, ada, bob] = await addMembers(site, 3);
  team = await newGroup(site, [ada, bob]);
  await ask(asker, { tags: ['vpn', 'mail'] });
  await switchPlugin(site, 'experts', true);
  await name(site.admin, await tag('vpn'), [ada, team]);
});

test('experts hear once of a question that has or gets their tag, but not of their own or of an article', async () => {
  const [asked, retagged] = [await ask(asker, { tags: ['vpn'] }), await ask(asker)];
  const [own, article] = [
    await ask(ada, { tags: ['vpn'] }),
    await ask(site.admin, { tags: ['vpn'], is_article: true }),
  ];
  for (const question of [asked, retagged])
    await asker.call('PUT question', editOf(question, { tags: ['vpn', 'mail'] }));
  await untilIdle(site);

  for (const question of [asked, retagged])
    expect([await toldOf(ada, question), await toldOf(bob, question)]).toEqual([[NEW], [NEW]]);
  expect([await toldOf(ada, own), await toldOf(bob, own), await toldOf(ada, article)]).toEqual([[], [NEW], []]);
  expect((await answer(bob, asked)).author_roles).toEqual(['Expert']);

  await site.admin.call('PUT question/kind', { id: article.id, is_article: false });
  await eventually(async () => expect(await toldOf(ada, article)).toEqual([NEW]));
});

test('they are reminded after the set time of what is still unanswered and open', async () => {
  const [waiting, answered, closed] = await Promise.all([1, 2, 3].map(() => ask(asker, { tags: ['vpn'] })));
  await untilIdle(site);
  await answer(asker, answered);
  await site.admin.call('PUT question/status', { id: closed.id, close_type: 59, close_msg: 'Not for here.' });
  advanceClock(site, 25 * HOUR);
  await eventually(async () => expect(await toldOf(ada, waiting)).toEqual([WAITING, NEW]));
  const { id: last } = await ask(asker, { tags: ['vpn'] });
  await eventually(async () => expect(await toldOf(ada, { id: last })).toEqual([NEW]));
  expect([await toldOf(ada, answered), await toldOf(ada, closed)]).toEqual([[NEW], [NEW]]);
});

test('in a restricted space, only the experts who take part there are promised and told', async () => {
  const secret = await newTeam(site, asker, bob);
  const told = async (input) => (await get(asker, 'told', input)).map((one) => one.path);
  expect(await told({ tags: 'vpn,unknown' })).toEqual([`/users/${ada.username}`, `/groups/${team.handle}`]);
  expect(await told({ tags: 'vpn', space: secret.slug })).toEqual([`/groups/${team.handle}`]);

  const question = await ask(asker, { tags: ['vpn'], space: secret.slug });
  await eventually(async () => expect(await toldOf(bob, question)).toEqual([NEW]));
  expect(await toldOf(ada, question)).toEqual([]);
});

test("staff name a tag's experts, and a space's moderators those of their space, among its people", async () => {
  const own = await newSpace(site, [
    [await newGroup(site, [ada]), 'moderate'],
    [team, 'answer'],
  ]);
  expect((await name(ada, await tag('mail'), [ada])).code).toBe(403);
  expect((await name(bob, space(own), [bob])).code).toBe(403);
  expect((await name(await site.addMember('moderator'), space(own), [bob])).code).toBe(404);
  expect(await name(ada, space(own), [asker])).toMatchObject(fieldError('add', 'cannot answer in this space'));
  expect(await name(ada, space(own), [{ id: 9999 }])).toMatchObject(fieldError('add'));

  await name(ada, space(own), [ada, bob]);
  await name(site.admin, space(own), [], [ada]);
  expect((await get(bob, 'experts', { space: own.slug })).assignments).toMatchObject([
    { is_mine: true, members: [{ id: bob.id }] },
  ]);
  expect((await entries(bob))[0].notice.message).toContain('You have been named an expert');
});

test("busy tags without an expert are listed, by the questions that the reader's spaces hold", async () => {
  const secret = await newTeam(site, bob);
  for (const number of [1, 2, 3]) {
    await ask(bob, { tags: ['payroll', 'printer'], space: secret.slug });
    const question = await ask(ada, { tags: ['printer'] });
    if (number === 1) await answer(bob, question);
  }
  const gaps = async (client) =>
    (await get(client, 'gaps')).filter(({ slug }) => slug !== 'mail' && slug !== 'support');
  expect(await gaps(asker)).toMatchObject([{ slug: 'printer', questions: 3, unanswered: 2 }]);
  expect(await gaps(bob)).toMatchObject([{ slug: 'printer', questions: 6 }, { slug: 'payroll' }]);
  await name(site.admin, await tag('printer'), [ada]);
  expect(await gaps(asker)).toEqual([]);
});

describe('conformance', () => {
  for (const check of conformanceSuite(manifest)) test(check.name, () => check.run(site));
});
