import { eventually } from '@askloom/sdk/testing';
import { archive, inside, probe } from '#test/archives';
import { EVERY_FIELD } from '#test/every-field';
import { ask, fieldError, newSite } from '#test/sites';

const named = { plugin_slug_name: 'tuned' };

let site;

beforeAll(async () => {
  site = await newSite();
  const files = {
    'locales/en_US.json': '{ "labels": { "motto": "Motto" } }',
    'locales/de_DE.json': '{ "labels": { "motto": "Leitspruch" } }',
    'browser/remote-entry.js': '',
  };
  const own = { type: 'object', properties: { volume: { type: 'integer', title: 'Volume', default: 5, maximum: 11 } } };
  await site.addPlugin(probe('tuned', { settings: EVERY_FIELD, user_settings: own, slots: ['footer'], files }));
});

const save = (values) => site.admin.attempt('PUT admin/plugin/config', { ...named, config_fields: values });
const form = async (headers = {}) =>
  Object.fromEntries(
    (
      await site.admin.attempt('GET admin/plugin/config', { ...named, lists_as_arrays: true }, { headers })
    ).data.config_fields.map((field) => [field.name, field]),
  );
const seen = () => inside(site.visitor, 'tuned', 'host.settings');

test("one schema gives every type of field, in the reader's language, with its default", async () => {
  const fields = await form();
  expect(new Set(Object.values(fields).map(({ type }) => type))).toEqual(
    new Set(['input', 'textarea', 'checkbox', 'radio', 'select', 'upload', 'timezone', 'switch', 'button', 'legend']),
  );
  expect(fields.motto).toMatchObject({ title: 'Motto', value: 'Ask away' });
  expect(fields.check.ui_options.action).toMatchObject({ method: 'POST', url: '/answer/api/v1/plugins/tuned/run' });
  expect((await form({ 'Accept-Language': 'de_DE' })).motto.title).toBe('Leitspruch');
  expect(await seen()).toMatchObject({ motto: 'Ask away', limit: 3 });
});

test('a change holds for the next call, in the same process, as the right types', async () => {
  const pid = await inside(site.visitor, 'tuned', 'process.pid');
  expect(
    (await save({ limit: '7', level: '2', words: 'one\r\n two \n', days: ['sat'], home: '', unknown: 1 })).code,
  ).toBe(200);
  expect(await seen()).toEqual({
    motto: 'Ask away',
    limit: 7,
    level: 2,
    words: ['one', 'two'],
    days: ['sat'],
    loud: false,
  });
  expect(await inside(site.visitor, 'tuned', 'process.pid')).toBe(pid);
});

test.each([
  [{ limit: 99 }, 'limit'],
  [{ limit: 'many' }, 'limit'],
  [{ size: 'huge' }, 'size'],
  [{ home: 'example.org' }, 'home'],
])('%j is refused under its field, and nothing is saved', async (values, field) => {
  expect(await save({ motto: 'Changed', ...values })).toMatchObject(fieldError(field));
  expect((await seen()).motto).toBe('Ask away');
});

test('a mistake in a list of groups is refused under the list and under its own field, and nothing is saved', async () => {
  expect(await save({ motto: 'Changed', servers: [{ host: 'a' }, { host: '' }] })).toMatchObject({
    code: 400,
    data: [{ error_field: 'servers' }, { error_field: 'servers.1.host', error_msg: 'Cannot be empty.' }],
  });
  expect((await seen()).motto).toBe('Ask away');
});

test('a secret is never read back, and its mask keeps it, also when its group moves', async () => {
  await save({
    token: 'hush-0',
    servers: [
      { host: 'a', key: 'hush-a' },
      { host: 'b', key: 'hush-b' },
    ],
  });
  const fields = await form();
  expect(JSON.stringify(fields)).not.toContain('hush');

  await save({ token: fields.token.value, servers: [fields.servers.value[1], { host: 'c', key: 'hush-c' }] });
  expect(await seen()).toMatchObject({
    token: 'hush-0',
    servers: [
      { host: 'b', key: 'hush-b' },
      { host: 'c', key: 'hush-c' },
    ],
  });
});

test('only public values reach a browser', async () => {
  expect(
    (await site.visitor.call('GET plugin/remotes')).find((remote) => remote.slug_name === 'tuned').settings,
  ).toEqual({ motto: 'Ask away' });
  expect(await (await fetch(site.url)).text()).not.toContain('hush');
});

test('each member has settings of their own', async () => {
  const [first, second] = [await site.addMember(), await site.addMember()];
  expect(await first.call('GET user/plugin/configs')).toEqual([{ name: 'tuned', slug_name: 'tuned' }]);
  expect(await first.attempt('PUT user/plugin/config', { ...named, config_fields: { volume: 12 } })).toMatchObject(
    fieldError('volume'),
  );
  await first.call('PUT user/plugin/config', { ...named, config_fields: { volume: 11 } });

  expect((await second.call('GET user/plugin/config', named)).config_fields).toMatchObject([{ value: 5 }]);
  expect(await inside(first, 'tuned', 'host.userSettings(request.user.id)')).toEqual({ volume: 11 });
  expect((await first.attempt('PUT user/plugin/config', { plugin_slug_name: 'unknown' })).code).toBe(400);
});

test("posts are rendered again when a render plugin's settings change", async () => {
  const settings = {
    type: 'object',
    properties: { select_theme: { type: 'string', title: 'Theme', default: 'light', 'x-public': true } },
  };
  expect([await site.visitor.call('GET render/config'), await site.visitor.call('GET embed/config')]).toEqual([
    null,
    [],
  ]);
  await site.addPlugin(
    archive('themed', {
      type: 'render',
      settings,
      server: '{ render: { transform: (html, host) => html + host.settings.select_theme } }',
    }),
  );
  const { id } = await ask(site.admin);

  await site.admin.call('PUT admin/plugin/config', {
    plugin_slug_name: 'themed',
    config_fields: { select_theme: 'dusk' },
  });
  expect(await site.visitor.call('GET render/config')).toEqual({ select_theme: 'dusk' });
  await eventually(async () => expect((await site.visitor.call('GET question/info', { id })).html).toMatch(/dusk$/));
});

test('an unknown plugin has an empty config', async () => {
  expect(await site.admin.call('GET admin/plugin/config', { plugin_slug_name: 'unknown' })).toMatchObject({
    name: '',
    config_fields: [],
  });
});
