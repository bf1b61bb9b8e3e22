// The way from verified to obsolete, with its mail, is in `e2e/knowledge.test.ts`.
import { conformanceSuite, eventually } from '@askloom/sdk/testing';
import { addMembers, entries } from '#test/moderation';
import { untilIdle } from '#test/restricted-posts';
import { answer, ask, fieldError, newSite, OPEN_SITE, reread, setThresholds, switchPlugin } from '#test/sites';
import { move, newGroup, newSpace, newTeam, setMembers } from '#test/spaces';
import manifest from '../plugin.json';

let site, author, owner, reader;

beforeAll(async () => {
  site = await newSite(OPEN_SITE);
  [author, owner, reader] = await addMembers(site, 3);
  await setThresholds(site);
  await switchPlugin(site, 'content-health', true);
});

const run = (member, name, { id, question_id: isAnswer }, input?, more = {}) =>
  member.attempt('POST plugin/command', {
    plugin_slug_name: 'content-health',
    name,
    object_type: isAnswer ? 'answer' : 'question',
    object_id: id,
    input,
    ...more,
  });
const read = async ({ id }, client = site.admin) => (await client.call('GET answer/info', { id })).info;
const shown = async (post) => Object.keys((await read(post)).fields ?? {});
const untilShown = (post, names) => eventually(async () => expect(await shown(post)).toEqual(names));
const queue = async (client, show = 'due') =>
  (await client.attemptRoute('content-health', 'GET queue', { show })).data.list;
const itemOf = async (client, { id }, show?) => (await queue(client, show)).find(({ post }) => post.id === id);
const toldOf = async (member, { id }) =>
  (await entries(member))
    .filter((entry) => entry.notice && entry.object_info.object_id === id)
    .map(({ notice }) => notice.message);
const edit = (member, { id }, content) => member.call('PUT answer', { id, content });
const offered = ({ commands = [] }) => commands.map(({ name }) => name);

async function verified(by = owner, space?) {
  const post = await answer(author, await ask(site.admin, { space }));
  await run(site.admin, 'reassign', post, { owner_id: +by.id });
  expect((await run(site.admin, 'verify', post)).code).toBe(200);
  return post;
}

test('a reader may call a post outdated, its owner may also pass it on or retire it, and only staff verify it', async () => {
  const post = await verified();
  expect(offered(await read(post, author))).toEqual(['outdated']);
  expect(offered(await read(post, owner))).toEqual(['outdated', 'reassign', 'obsolete']);
  expect(offered(await read(post))).toEqual(['outdated', 'verify', 'reassign', 'obsolete']);
  expect((await run(owner, 'verify', post)).code).toBe(400);
  expect([await itemOf(owner, post, 'mine'), await itemOf(reader, post, 'verified')]).toMatchObject([
    { canVerify: false },
    undefined,
  ]);
});

test('an article can be verified, by someone who then owns it, and a question cannot', async () => {
  const [article, question] = [await ask(site.admin, { is_article: true }), await ask(author)];
  await run(site.admin, 'verify', article);
  expect((await reread(site.visitor, article)).fields).toEqual({
    verified: expect.stringMatching(/^\d{4}-\d\d-\d\d$/),
    owned_by: expect.any(String),
  });
  expect(offered(await reread(site.admin, question))).toEqual([]);
});

test('a post follows its owner into the account with which they are merged', async () => {
  const [from, into] = await addMembers(site, 2);
  const post = await verified(from);
  await site.admin.call('POST admin/user/merge', { user_id: from.id, into_user_id: into.id });
  await eventually(async () => expect((await read(post)).fields.owned_by).toBe(into.username));
  expect(await itemOf(into, post, 'mine')).toBeDefined();
});

test('the queue offers an edit only to those who may make one', async () => {
  const article = await ask(site.admin, { is_article: true });
  await run(site.admin, 'reassign', article, { owner_id: +owner.id });
  expect(await itemOf(owner, article, 'mine')).toMatchObject({ canEdit: false });
  await site.admin.call('PUT question/editors', { id: article.id, add_users: [owner.username] });
  expect(await itemOf(owner, article, 'mine')).toMatchObject({ canEdit: true });
});

test('an article that is turned into a question loses its warning and leaves the queue, until it is turned back', async () => {
  const article = await ask(site.admin, { is_article: true });
  await run(site.admin, 'obsolete', article, { reason: 'Gone.' });
  for (const isArticle of [false, true]) {
    await site.admin.call('PUT question/kind', { id: article.id, is_article: isArticle });
    await eventually(async () =>
      expect((await reread(site.visitor, article)).warnings).toEqual(isArticle ? ['Obsolete: Gone.'] : undefined),
    );
    expect(Boolean(await itemOf(site.admin, article, 'obsolete'))).toBe(isArticle);
  }
});

test("its owner's edit keeps a post verified, and anyone else's makes it due, even while the plugin is off", async () => {
  const post = await verified(author);
  await edit(author, post, 'Put right by its owner.');
  await untilIdle(site);
  expect(await shown(post)).toEqual(['verified', 'owned_by']);

  await switchPlugin(site, 'content-health', false);
  await edit(reader, post, 'Changed by someone else.');
  await edit(author, post, 'And by its owner again.');
  await switchPlugin(site, 'content-health', true);
  await untilShown(post, ['review_due', 'last_verified', 'owned_by']);
  expect(await itemOf(author, post)).toMatchObject({ lapse: 'edited' });
});

test('a text that was edited since the verifier opened it is not verified', async () => {
  const post = await answer(author, await ask(reader));
  await edit(author, post, 'Something that nobody has checked.');
  expect((await run(site.admin, 'verify', post, {}, { version: post.version })).msg).toContain(
    'edited since you opened it',
  );
  expect(await shown(post)).toEqual([]);
});

test('readers who call a post outdated at once all count, each once, and hear what became of it', async () => {
  const post = await verified();
  await Promise.all([reader, author, reader].map((member) => run(member, 'outdated', post, { note: '<b>Moved</b>' })));
  expect((await itemOf(owner, post)).reports).toMatchObject([{ note: '<b>Moved</b>' }, { note: '<b>Moved</b>' }]);
  // The owner cannot verify it, so a moderator is told too.
  for (const keeper of [owner, site.admin])
    expect((await toldOf(keeper, post)).filter((text) => text.includes('outdated: <b>Moved</b>'))).toHaveLength(2);

  await run(site.admin, 'verify', post);
  expect([await toldOf(reader, post), await itemOf(owner, post)]).toEqual([
    [expect.stringContaining('verified')],
    undefined,
  ]);
});

test('the queue has the most read first, and its last page stands in for those past it', async () => {
  const [quiet, busy] = [await verified(reader), await verified(reader)];
  for (const post of [quiet, busy]) await run(author, 'outdated', post);
  for (const client of [author, owner, reader]) await client.call('GET question/info', { id: busy.question_id });
  await eventually(async () => expect((await queue(reader)).map(({ post }) => post.id)).toEqual([busy.id, quiet.id]));
  const { data } = await reader.attemptRoute('content-health', 'GET queue', { page: 2 });
  expect(data).toMatchObject({ page: 1, list: [{}, {}] });
});

test('an obsolete post needs a reason, and is due once its warning is lifted', async () => {
  const post = await verified();
  expect(await run(owner, 'obsolete', post, { reason: ' ' })).toMatchObject(fieldError('reason'));
  await run(owner, 'obsolete', post, { reason: 'Use the\nportal.' });
  expect(await read(post, site.visitor)).toMatchObject({ warnings: ['Obsolete: Use the portal.'] });
  await run(owner, 'restore', post);
  expect([(await read(post)).warnings, await shown(post)]).toEqual([
    undefined,
    ['review_due', 'last_verified', 'owned_by'],
  ]);
});

test("a deleted owner's posts come up for reassigning, with one notice for all, and their notes go", async () => {
  const leaver = await site.addMember();
  const [first, second, other] = [await verified(leaver), await verified(leaver), await verified()];
  await run(leaver, 'outdated', other, { note: 'My own words' });
  await site.admin.call('PUT admin/user/status', { user_id: leaver.id, status: 'deleted' });
  for (const post of [first, second]) await untilShown(post, ['verified']);
  await untilIdle(site);

  expect(await itemOf(site.admin, second)).toMatchObject({ hasOwnerLeft: true, owner: null });
  expect((await itemOf(site.admin, other)).reports).toEqual([{ name: null, note: '' }]);
  expect((await entries(site.admin)).filter(({ notice }) => notice?.message.includes('has left'))).toHaveLength(1);
  await run(site.admin, 'reassign', second, { owner_id: +owner.id });
  expect([await itemOf(site.admin, second), await toldOf(owner, second)]).toEqual([
    undefined,
    [expect.stringContaining('made you the owner')],
  ]);
});

test('an owner who loses the space, or from whom the post is moved, has left it until they are back', async () => {
  const group = await newGroup(site, [owner]);
  const space = await newSpace(site, [
    [group, 'answer'],
    [await newGroup(site, [author]), 'answer'],
  ]);
  const post = await verified(owner, space.slug);
  expect(await run(site.admin, 'reassign', post, { owner_id: +reader.id })).toMatchObject(fieldError('owner_id'));

  await setMembers(site, group, [], [owner]);
  await untilShown(post, ['verified']);
  expect([await itemOf(owner, post, 'mine'), await itemOf(site.admin, post)]).toMatchObject([
    undefined,
    { hasOwnerLeft: true },
  ]);
  await setMembers(site, group, [owner]);
  await untilShown(post, ['verified', 'owned_by']);
  await move(site.admin, { id: post.question_id }, await newTeam(site, reader), { confirm_widening: true });
  await untilShown(post, ['verified']);
});

describe('conformance', () => {
  for (const check of conformanceSuite(manifest, { privacy: true })) test(check.name, () => check.run(site));
});
