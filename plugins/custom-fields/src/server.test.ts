import { conformanceSuite } from '@askloom/sdk/testing';
import { archive } from '#test/archives';
import { ask, fieldError, idsOf, newSite, OPEN_SITE, reread, searchIds, switchPlugin } from '#test/sites';
import { newTeam } from '#test/spaces';
import manifest from '../plugin.json';

const VERSION = {
  label: 'Product version',
  key: ' Product version',
  type: 'choice',
  choices: '1.0\r\n\r\n 2.0 \n1.0',
  required: true,
};
const START = { label: 'Start date', key: 'start', type: 'date' };

let site, member;

const configure = (questions, profiles = [START]) =>
  site.admin.attempt('PUT admin/plugin/config', {
    plugin_slug_name: manifest.slug_name,
    config_fields: { questions, profiles },
  });
const namesIn = (fields) => fields.map(({ name }) => name);

beforeAll(async () => {
  site = await newSite(OPEN_SITE);
  member = await site.addMember();
  await switchPlugin(site, manifest.slug_name, true);
  const theirs = { on: 'tag', type: 'text', label: 'Theirs', read: 'plugin', write: 'plugin' };
  await site.addPlugin(archive('neighbour', { fields: { theirs } }));
});

test('a field is in the form, the reply, lists and searches as soon as it is saved', async () => {
  await configure([VERSION]);
  expect(await member.call('GET fields/form', { object_type: 'question' })).toMatchObject([
    {
      name: 'product_version',
      label: 'Product version',
      required: true,
      choices: [{ value: '1.0' }, { value: '2.0' }],
    },
  ]);
  const question = await ask(member, { fields: { product_version: '2.0' } });
  await ask(member, { fields: { product_version: '1.0' } });
  expect(question.fields).toEqual({ product_version: '2.0' });
  expect(idsOf((await site.visitor.call('GET question/page', { field: ['product_version:2.0'] })).list)).toEqual([
    question.id,
  ]);
  expect(await searchIds(site.visitor, 'product_version:2.0')).toEqual([question.id]);

  await member.call('PUT user/info', { fields: { start: '2030-02-01' } });
  expect(await site.visitor.call('GET user/page', { field: ['start:>2030-01-01'] })).toMatchObject({ count: 1 });
});

test('a required field stops the form, and not a client that was written before it', async () => {
  await expect(ask(member, { fields: { product_version: '' } })).rejects.toMatchObject({
    envelope: fieldError('fields.product_version'),
  });
  expect((await ask(member)).status).toBe(1);
});

test('values outlast a new label, a removed choice, and removing the field', async () => {
  const question = await ask(member, { fields: { product_version: '1.0' } });
  await configure([]);
  expect((await reread(member, question)).fields).toBeUndefined();
  await configure([{ ...VERSION, label: 'Release', choices: '2.0' }]);
  expect((await reread(member, question)).fields).toEqual({ product_version: '1.0' });
});

test('a field can be for one restricted space, and a wrong slug is refused', async () => {
  const space = await newTeam(site, member);
  expect((await configure([{ ...VERSION, spaces: `${space.slug}, nowhere` }])).data).toContainEqual(
    expect.objectContaining({ error_field: 'questions.0.spaces' }),
  );
  await configure([{ ...VERSION, spaces: space.slug }]);
  expect(await member.call('GET fields/form', { object_type: 'question' })).toEqual([]);
  expect(namesIn(await member.call('GET fields/form', { object_type: 'question', space: space.slug }))).toEqual([
    'product_version',
  ]);
});

test.each([
  ['questions.0.key', { key: '版本' }],
  ['questions.0.key', { key: 'score' }],
  ['questions.0.key', { key: 'theirs' }],
  ['profiles.0.key', { key: 'START' }],
  ['questions.0.choices', { choices: ' \n' }],
])('the settings are refused at %s for %j', async (field, change) => {
  expect((await configure([{ ...VERSION, ...change }])).data).toContainEqual(
    expect.objectContaining({ error_field: field }),
  );
});

test('a wrong entry that was saved while the plugin was off leaves the others working', async () => {
  await switchPlugin(site, manifest.slug_name, false);
  await configure([{ ...VERSION, key: 'score' }, VERSION]);
  await switchPlugin(site, manifest.slug_name, true);
  expect(namesIn(await member.call('GET fields'))).toEqual(['product_version', 'start']);
});

for (const check of conformanceSuite(manifest)) test(check.name, () => check.run(site));
