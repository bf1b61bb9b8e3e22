// SQLite only: it is about processes.
import { eventually } from '@askloom/sdk/testing';
import { inside, isAlive, probe, remove, stateOf } from '#test/archives';
import { ask, newSite, switchPlugin } from '#test/sites';

let site;

beforeAll(async () => {
  site = await newSite({ env: { PLUGIN_IDLE_SECONDS: '1' } });
});

afterEach(() => site && remove(site, 'sleeper'));

const isAsleep = async (slug) =>
  (await site.admin.call('GET admin/plugin/activity', { plugin_slug_name: slug })).asleep;
const fallsAsleep = (slug) => eventually(async () => expect(await isAsleep(slug)).toBe(true));
const run = (code) => inside(site.visitor, 'sleeper', code);

test('an idle plugin gives up its process, stays active, and one new process serves all who wake it', async () => {
  await site.addPlugin(probe('sleeper'));
  const first = await run('process.pid');
  await fallsAsleep('sleeper');
  await eventually(() => expect(isAlive(first)).toBe(false));
  expect(await stateOf(site, 'sleeper')).toMatchObject({ status: 'active', last_error: '' });

  const pids = await Promise.all(Array.from({ length: 5 }, () => run('process.pid')));
  expect(new Set([first, ...pids]).size).toBe(2);
  await fallsAsleep('sleeper');
});

test('a login wakes its plugin, and those that every post and search needs never sleep', async () => {
  await fallsAsleep('login-password');
  expect(await Promise.all(['render-markdown', 'render-highlight', 'search-database'].map(isAsleep))).toEqual([
    false,
    false,
    false,
  ]);
  expect((await site.addMember()).token).not.toBe('');
});

test('an event wakes it, and it has the settings that were saved while it slept', async () => {
  await site.addPlugin(
    probe('sleeper', {
      events: ['question.asked'],
      permissions: ['content'],
      settings: { type: 'object', properties: { word: { type: 'string', title: 'Word', default: 'old' } } },
      server: 'onEvents: (events, host) => console.log(`Heard ${events.length} with ${host.settings.word}`)',
    }),
  );
  await fallsAsleep('sleeper');
  await site.admin.call('PUT admin/plugin/config', { plugin_slug_name: 'sleeper', config_fields: { word: 'new' } });
  await ask(site.admin);
  await eventually(async () => {
    const { log } = await site.admin.call('GET admin/plugin/activity', { plugin_slug_name: 'sleeper' });
    expect(log.map(({ message }) => message)).toContain('Heard 1 with new');
  });
});

test('a plugin stays awake for as long as it has a timer of its own', async () => {
  await site.addPlugin(probe('sleeper'));
  const pid = await run('((globalThis.timer = setInterval(() => {}, 50)), process.pid)');
  // Two others' rounds show that its own time has passed.
  for (let round = 0; round < 2; round += 1) await site.addMember().then(() => fallsAsleep('login-password'));
  expect(await run('(clearInterval(globalThis.timer), process.pid)')).toBe(pid);
  await fallsAsleep('sleeper');
});

test('one that cannot start again fails the call, tells the admin, and recovers', async () => {
  const flag = JSON.stringify(`${site.dataDir}/broken`);
  await site.addPlugin(
    probe('sleeper', {
      server: `start() { if (require('fs').existsSync(${flag})) { require('fs').rmSync(${flag}); throw new Error('No luck') } }`,
    }),
  );
  await run(`require('fs').writeFileSync(${flag}, '')`);
  await fallsAsleep('sleeper');
  await expect(run('1')).rejects.toThrow('The probe answered 50');
  expect((await stateOf(site, 'sleeper')).last_error).toContain('No luck');
  await eventually(async () => expect(await run('1')).toBe(1));
});

test('one that is switched off while asleep is not woken', async () => {
  await site.addPlugin(probe('sleeper'));
  await fallsAsleep('sleeper');
  await switchPlugin(site, 'sleeper', false);
  await expect(run('1')).rejects.toThrow('The probe answered 404');
});

test('a plugin has no thread beyond those of a bare Node.js process', async () => {
  await site.addPlugin(probe('sleeper'));
  expect(await run('process.report.getReport().workers.length')).toBe(0);
});
