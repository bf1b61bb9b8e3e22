import { eventually } from '@askloom/sdk/testing';
import { advanceClock, answer, ask, DAY, newSite, OPEN_SITE, reread } from '#test/sites';

let site, asker, reader, old, liked, fresh;

const titles = async (input, client = site.visitor) =>
  (await client.call('GET question/page', { tag: 'list', ...input })).list.map(({ title }) => title);

beforeAll(async () => {
  site = await newSite(OPEN_SITE);
  [asker, reader] = [await site.addMember(), await site.addMember()];
  old = await ask(asker, { title: 'old', tags: ['list'] });

  advanceClock(site, 100 * DAY);
  [asker, reader] = [await site.logIn(asker.email), await site.logIn(reader.email)];
  liked = await ask(asker, { title: 'liked', tags: ['list'] });
  fresh = await ask(reader, { title: 'fresh', tags: ['list', 'other'] });
  await reader.call('POST vote/up', { object_id: liked.id });
  await answer(asker, liked);
  await answer(reader, old);
});

test.each([
  [{}, ['fresh', 'liked', 'old']],
  [{ order: 'active' }, ['old', 'liked', 'fresh']],
  [{ order: 'score' }, ['liked', 'fresh', 'old']],
  [{ order: 'unanswered' }, ['fresh']],
  [{ in_days: 7 }, ['fresh', 'liked']],
  [{ tag: 'Other' }, ['fresh']],
  [{ tag: 'unknown' }, []],
  [{ username: 'member1' }, ['liked', 'old']],
  [{ page: 2, page_size: 2 }, ['old']],
])('%j lists %j', async (input, expected) => {
  expect(await titles(input)).toEqual(expected);
});

test('a page past the end is a 404', async () => {
  expect((await site.visitor.attempt('GET question/page', { tag: 'list', page: 2 })).code).toBe(404);
});

test('the byline names the asker under newest, and otherwise the last answerer', async () => {
  const rowOf = async (order) =>
    (await site.visitor.call('GET question/page', { order })).list.find(({ id }) => id === old.id);
  expect(await rowOf('newest')).toMatchObject({ operation_type: 'asked', operator: { id: asker.id } });
  expect(await rowOf('active')).toMatchObject({ operation_type: 'answered', operator: { id: reader.id } });
});

test('each viewer counts once, and views make a recent question hot', async () => {
  expect(await titles({ order: 'hot' })).toEqual(['fresh', 'liked']);
  for (const client of [site.visitor, site.visitor, reader, reader, asker])
    await client.call('GET question/info', { id: liked.id });
  await eventually(async () => expect(await titles({ order: 'hot' })).toEqual(['liked', 'fresh']));
  await eventually(async () =>
    expect((await site.visitor.call('GET question/page', { order: 'hot' })).list[0].view_count).toBe(3),
  );
});

test("a member's page and their own refetch of it are one view", async () => {
  await fetch(`${site.url}/questions/${fresh.id}/fresh`);
  expect((await asker.call('GET question/info', { id: fresh.id })).view_count).toBe(1);
});

test('a view count does not dip while it is being stored', async () => {
  const question = await ask(asker, { tags: ['views'] });
  const shown = new Set();
  let isStored = false;
  const keepReading = async () => {
    while (!isStored) shown.add((await reread(reader, question)).view_count);
  };
  const storing = eventually(async () => {
    expect((await reader.call('GET question/page', { tag: 'views' })).list[0].view_count).toBe(1);
  }).finally(() => (isStored = true));
  await Promise.all([storing, keepReading(), keepReading(), keepReading()]);
  expect([...shown]).toEqual([1]);
});

test('recommended are followed questions, then those in followed tags that one has had no part in', async () => {
  const recommended = () => titles({ order: 'recommend' }, reader);
  expect(await recommended()).toEqual([]);

  const follow = { object_id: liked.tags[0].tag_id };
  await reader.call('POST follow', follow);
  expect(await reader.call('POST follow', follow)).toEqual({ follows: 1, is_followed: true });
  expect(await reader.call('GET tags/following')).toMatchObject([{ slug_name: 'list' }]);
  expect(await recommended()).toEqual(['liked']);

  await reader.call('POST follow', { object_id: old.id });
  expect(await recommended()).toEqual(['old', 'liked']);
  expect(await reader.call('POST follow', { ...follow, is_cancel: true })).toEqual({ follows: 0, is_followed: false });
  expect(await recommended()).toEqual(['old']);
  expect((await site.visitor.attempt('GET question/page', { order: 'recommend' })).code).toBe(401);
});
