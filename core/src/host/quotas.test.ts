import { eventually } from '@askloom/sdk/testing';
import { inside, probe, remove, stateOf } from '#test/archives';
import { advanceClock, fieldError, HOUR, newSite, switchPlugin } from '#test/sites';

const hoarder = (more = {}) => probe('hoarder', { permissions: ['storage'], collections: { things: {} }, ...more });
const named = { plugin_slug_name: 'hoarder' };

let site;

beforeAll(async () => (site = await newSite()));

beforeEach(async () => {
  await remove(site, 'hoarder');
  await site.addPlugin(hoarder());
});

const run = (expression) => inside(site.visitor, 'hoarder', expression);
const put = (key, text = "''") => run(`host.collection('things').put('${key}', { text: ${text} })`);
const quotas = () => site.admin.call('GET admin/plugin/quotas', named);
const setQuotas = async (changes) =>
  site.admin.attempt('PUT admin/plugin/quotas', { ...named, ...(await quotas()).quotas, ...changes });

/** Repeats a step, with its number in `n`, until it fails. */
const untilRefused = (step) =>
  run(`{ for (let n = 0; ; n += 1) try { await ${step}; } catch ({ message }) { return { done: n, message }; } }`);

test('a plugin that writes documents without end is stopped and named, until the admin raises its quota', async () => {
  await setQuotas({ documents: 20 });
  const message = 'It has used up its quota of 20 documents';
  expect(await untilRefused("host.collection('things').put(String(n), {})")).toEqual({ done: 20, message });
  expect(await stateOf(site, 'hoarder')).toMatchObject({ status: 'failing', last_error: `collection.put: ${message}` });
  expect(await quotas()).toMatchObject({ quotas: { documents: 20 }, used: { documents: 20, jobs: 0 } });

  await setQuotas({ documents: 21 });
  expect(await stateOf(site, 'hoarder')).toMatchObject({ status: 'active', last_error: '' });
  expect(await put('more')).toBeNull();
});

test('a plugin that is over its quota loses nothing, and can replace, shrink and delete documents', async () => {
  for (const key of 'abcdef') await put(key, "'é'.repeat(125_000)");
  await setQuotas({ documents: 2, megabytes: 1 });
  expect((await quotas()).used).toEqual({ documents: 6, jobs: 0, megabytes: 1.5 });
  expect((await put('a', "'é'.repeat(125_001)")).error).toBe('It has used up its quota of 1 MB');
  expect(await run("(await host.collection('things').get('a')).text.length")).toBe(125_000);

  expect(await put('a')).toBeNull();
  await run("Promise.all([...'bcdefg'].map((key) => host.collection('things').delete(key)))");
  expect((await quotas()).used).toEqual({ documents: 1, jobs: 0, megabytes: 0.1 });
  expect(await put('z')).toBeNull();
});

test('a plugin that enqueues jobs without end is stopped and named', async () => {
  await setQuotas({ jobs: 20 });
  const message = 'It has used up its quota of 20 waiting jobs';
  expect(await untilRefused('host.jobs.enqueue(n, { delaySeconds: 9999 })')).toEqual({ done: 20, message });
  expect(await stateOf(site, 'hoarder')).toMatchObject({ status: 'failing', last_error: `jobs.enqueue: ${message}` });
  expect((await quotas()).used.jobs).toBe(20);

  await setQuotas({ jobs: 1000, megabytes: 2 });
  expect(await untilRefused("host.jobs.enqueue('a'.repeat(900_000), { delaySeconds: 9999 })")).toEqual({
    done: 2,
    message: 'It has used up its quota of 2 MB',
  });
  expect(await put('a', "'a'.repeat(200_000)")).toBeNull();
  expect((await put('b', "'a'.repeat(200_000)")).error).toBe('It has used up its quota of 2 MB');
  expect((await run("host.jobs.enqueue('a'.repeat(2 ** 20))")).error).toBe('A job may have 1 MB at most');
});

test('quotas and what counts against them follow an upgrade and a rollback, and go with a purge', async () => {
  await setQuotas({ documents: 5 });
  await put('a');
  const server = "migrations: { 1: (host) => host.collection('things').put('b', {}) }";
  await site.addPlugin(hoarder({ version: '2.0.0', data_version: 1, server }));
  expect(await quotas()).toMatchObject({ quotas: { documents: 5 }, used: { documents: 3 } });

  await site.admin.call('POST admin/plugin/rollback', named);
  await switchPlugin(site, 'hoarder', true);
  expect((await quotas()).used.documents).toBe(1);

  await remove(site, 'hoarder');
  await site.addPlugin(hoarder());
  expect(await quotas()).toEqual({
    quotas: { documents: 1_000_000, jobs: 100_000, megabytes: 500 },
    used: { documents: 0, jobs: 0, megabytes: 0 },
  });
});

test('a quota must be from 1 to a billion, for a plugin that is there', async () => {
  expect(await setQuotas({ jobs: 0 })).toMatchObject(fieldError('jobs'));
  expect(await setQuotas({ megabytes: 1e10 })).toMatchObject(fieldError('megabytes'));
  expect((await setQuotas({ plugin_slug_name: 'nobody' })).reason).toBe('error.plugin.not_found');
});

test('a search for more documents than fit in a message is refused', async () => {
  for (let key = 0; key < 130; key += 1) await put(key, "'a'.repeat(260_000)");
  expect((await run("host.collection('things').find({ limit: 1000 })")).error).toContain('more than 32 MB');
  expect(await run("(await host.collection('things').find({ limit: 1000, offset: 128 })).length")).toBe(2);
});

test('a plugin that has passed a limit stays marked for a while, whatever succeeds meanwhile', async () => {
  await setQuotas({ documents: 1 });
  for (const key of 'aba') await put(key);
  expect((await stateOf(site, 'hoarder')).status).toBe('failing');
  advanceClock(site, HOUR);
  await eventually(async () =>
    expect(await stateOf(site, 'hoarder')).toMatchObject({
      status: 'active',
      last_error: expect.stringContaining('quota'),
    }),
  );
});
