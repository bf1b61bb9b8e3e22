// Runs the index's statements on made-up entries, through a plugin that only passes them on.
import { inside, probe } from '#test/archives';
import { newSite } from '#test/sites';
import { postgresIndex } from './postgres-index';
import { rank } from './rank';
import { sqliteIndex } from './sqlite-index';

const index = process.env.TEST_DATABASE === 'postgres' ? postgresIndex : sqliteIndex;
const [DEFAULT, LARGE, MIDDLING, OLD, SMALL] = [1, 2, 3, 4, 900];

/** The small space's are the oldest. */
const spaceOf = (number) => (number < 3 ? SMALL : number % 50 === 0 ? DEFAULT : number % 5 === 1 ? MIDDLING : LARGE);

const entries = Array.from({ length: 1000 }, (_, number) => ({
  id: 1000 + number,
  spaceId: spaceOf(number),
  title: [],
  body: ['common', ...(number % 25 < 2 ? ['rare'] : [])],
}));

let site;

const run = (service, input) => inside(site.visitor, 'runner', `host.sql.${service}(${JSON.stringify(input)})`);

const find = (words, wanted) =>
  rank(
    index,
    (statement) => run('read', statement),
    words.map((word) => ({ tokens: [word], open: false })),
    { match: 'all', limit: 10, ...wanted },
  );

const newestWith = (word, spaceIds) =>
  entries
    .filter(({ body, spaceId }) => body.includes(word) && (spaceIds?.includes(spaceId) ?? true))
    .map(({ id }) => id)
    .reverse()
    .slice(0, 10);

beforeAll(async () => {
  site = await newSite();
  await site.addPlugin(probe('runner', { permissions: ['sql', 'restricted'] }));
  for (let start = 0; start < entries.length; start += 200)
    expect(await run('write', index.put(entries.slice(start, start + 200)))).toBeNull();
});

const CHOICES = [
  undefined,
  [DEFAULT],
  [SMALL],
  [DEFAULT, SMALL],
  [MIDDLING],
  [DEFAULT, MIDDLING, SMALL],
  [LARGE],
  [77],
];

test.each(CHOICES.map((spaceIds) => [spaceIds]))('the limit is filled from the spaces %j alone', async (spaceIds) => {
  expect(await find(['common'], { spaceIds })).toEqual(newestWith('common', spaceIds));
  // Two posts in 25 have this word, which is too many to rank for a limit of 10 but not for one of 100.
  expect(await find(['rare'], { spaceIds })).toEqual(newestWith('rare', spaceIds));
  expect((await find(['rare'], { spaceIds, limit: 100 })).slice(0, 10)).toEqual(newestWith('rare', spaceIds));
  expect(await find(['absent', 'common'], { spaceIds, match: 'any' })).toEqual(newestWith('common', spaceIds));
});

test('an entry is in one space however often it moves, and can be removed from any', async () => {
  const entry = { id: 5000, title: ['nomad'], body: [] };
  for (const spaceId of [DEFAULT, LARGE, SMALL, DEFAULT, MIDDLING]) {
    await run('write', index.put([{ ...entry, spaceId }]));
    const others = [DEFAULT, LARGE, MIDDLING, SMALL].filter((other) => other !== spaceId);
    expect([await find(['nomad'], { spaceIds: [spaceId] }), await find(['nomad'], { spaceIds: others })]).toEqual([
      [5000],
      [],
    ]);
    expect(await run('read', index.between(5000, 5000))).toEqual([{ id: 5000 }]);
  }
  await run('write', [index.remove([5000, 1050, 1051])]);
  expect(await find(['nomad'])).toEqual([]);
  expect((await run('read', index.between(1049, 1052))).map(({ id }) => id).sort()).toEqual([1049, 1052]);
});

test('a very common word gives a reader of several spaces their share of the newest matches, and at least 200', async () => {
  const many = Array.from({ length: 3200 }, (_, number) => ({
    id: 10_000 + number,
    spaceId: number >= 3 && number < 501 ? OLD : spaceOf(number),
    title: [],
    body: ['everywhere'],
  }));
  for (let start = 0; start < many.length; start += 200) await run('write', index.put(many.slice(start, start + 200)));
  const foundIn = async (spaceIds) => {
    const found = await find(['everywhere'], { spaceIds, limit: 2000 });
    const readable = many.filter(({ spaceId }) => spaceIds.includes(spaceId)).map(({ id }) => id);
    expect(found).toEqual(readable.reverse().slice(0, found.length));
    return found.length;
  };
  expect(await foundIn([LARGE])).toBe(2000);
  expect(await foundIn([DEFAULT, LARGE])).toBeGreaterThanOrEqual(1600);
  expect(await foundIn([DEFAULT, OLD])).toBe(200);
  expect(await foundIn([DEFAULT, SMALL])).toBe(56);
});
