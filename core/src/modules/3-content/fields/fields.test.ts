import { eventually } from '@askloom/sdk/testing';
import { inside, probe, remove, stateOf } from '#test/archives';
import {
  answer,
  ask,
  editOf,
  fieldError,
  idsOf,
  newSite,
  OPEN_SITE,
  reread,
  runSql,
  searchIds,
  setSynonyms,
} from '#test/sites';
import { setThresholds, switchPlugin, tagNamed, untilFound } from '#test/sites';
import { move, newTeam } from '#test/spaces';

const on = (owner, type, more = {}) => ({ on: owner, type, label: 'Label', ...more });

const FIELDS = {
  version: on('question', 'choice', { choices: ['Beta 1', 'LTS'], required: true }),
  cost: on('question', 'number', { min: 0 }),
  due: on('question', 'date'),
  urgent: on('question', 'boolean'),
  customer: on('question', 'text', { read: 'author', max: 10 }),
  triage: on('question', 'text', { read: 'staff', write: 'staff' }),
  state: on('question', 'text', { write: 'plugin' }),
  hidden: on('question', 'number', { read: 'plugin', write: 'plugin' }),
  driver: on('question', 'text', { tags: ['database'], required: true }),
  employee: on('question', 'text', { spaces: ['people'] }),
  tested: on('answer', 'boolean'),
  team: on('member', 'text', { read: 'members' }),
  cleared: on('member', 'boolean', { write: 'staff' }),
  owner: on('tag', 'text'),
};

const PLUGIN = probe('fielded', {
  permissions: ['storage'],
  fields: FIELDS,
  events: ['fields.changed'],
  server: 'onEvents: (events) => void (globalThis.heard ??= []).push(...events)',
});

let site, member, other, people;

const run = (expression) => inside(site.visitor, 'fielded', expression);
const keyOf = ({ id }) => Number(id.slice(4));
const setByPlugin = (question, values) =>
  run(`host.fields.set({ type: 'question', id: ${keyOf(question)} }, ${JSON.stringify(values)})`);
const edit = (client, question, fields) => client.attempt('PUT question', editOf(question, { fields }));
const listed = async (client, ...field) => idsOf((await client.call('GET question/page', { field })).list);
const form = async (client, input = {}) =>
  (await client.call('GET fields/form', { object_type: 'question', ...input })).map(({ name }) => name);
const fieldsOf = async (client, question) => (await reread(client, question)).fields;

beforeAll(async () => {
  site = await newSite(OPEN_SITE);
  [member, other] = [await site.addMember(), await site.addMember()];
  people = await newTeam(site, member);
  await site.admin.call('PUT admin/space', { id: people.id, slug: 'people' });
  await site.addPlugin(PLUGIN);
});

test('values are taken as people type them, and come back typed', async () => {
  const typed = { version: ' lts ', cost: ' 12.50', due: '2030-02-28', urgent: 'No', customer: ' <b>\nA</b> ' };
  const question = await ask(member, { fields: typed });
  const values = { version: 'LTS', cost: 12.5, due: '2030-02-28', urgent: false };
  expect(question.fields).toEqual({ ...values, customer: '<b> A</b>' });
  expect((await site.visitor.call('GET question/page', {})).list[0].fields).toEqual(values);
});

test.each([
  ['version', 'Beta 2', 'Beta 1, LTS'],
  ['version', ' ', 'Cannot be empty'],
  ['cost', '1,5', 'Enter a number'],
  ['cost', '1e999', 'Enter a number'],
  ['cost', -1, 'at least 0'],
  ['due', '2030-02-30', 'Enter a date'],
  ['urgent', 3, 'true or false'],
  ['customer', 'Eleven long', 'at most 10'],
  ['state', 'done', 'cannot change'],
  ['driver', 'pg', 'not asked for'],
])('%s cannot be %j', async (name, value, message) => {
  const refusal = await ask(member, { fields: { [name]: value } }).catch(({ envelope }) => envelope);
  expect(refusal).toMatchObject(fieldError(`fields.${name}`, message));
});

test.each(['triage', 'tested', 'nothing'])(
  'a question has no field %s for a member, which is said above the form',
  async (name) => {
    const refusal = await ask(member, { fields: { [name]: 'x' } }).catch(({ envelope }) => envelope);
    expect(refusal).toMatchObject({ code: 400, msg: expect.stringContaining(`no field called ${name}`), data: null });
  },
);

test('an edit changes only what it names, and is a revision that can be rolled back', async () => {
  const question = await ask(member, { fields: { version: 'LTS', cost: 1 } });
  await edit(member, question, { cost: '', due: '2031-01-01' });
  await edit(site.admin, question, { triage: 'Later' });
  await member.call('PUT question', editOf(question, { content: 'From an older client.' }));
  expect(await fieldsOf(member, question)).toEqual({ version: 'LTS', due: '2031-01-01' });

  const [latest, , first, earlier] = await member.call('GET revisions', { object_id: question.id });
  const compare = (client) =>
    client.call('GET activity/timeline/detail', { new_revision_id: latest.id, old_revision_id: first.id });
  expect((await compare(member)).old_revision.fields).toEqual({ version: 'LTS', cost: 1 });
  expect((await compare(site.admin)).new_revision.fields).toEqual({ version: 'LTS', due: '2031-01-01' });
  // Setting what only staff may read was no edit.
  expect(earlier).toBeUndefined();

  await member.call('POST revisions/rollback', { revision_id: first.id });
  expect(await fieldsOf(site.admin, question)).toEqual({ version: 'LTS', cost: 1, triage: 'Later' });
});

test('a suggested edit’s values wait for review, outlast the plugin being off, and undo nothing that a plugin sets meanwhile', async () => {
  const question = await ask(member, { fields: { version: 'LTS' } });
  await setThresholds(site, { 'question.edit_without_review': 1000 });
  for (let time = 0; time < 2; time += 1)
    expect((await edit(other, question, { version: 'Beta 1' })).data.wait_for_review).toBe(true);
  await setByPlugin(question, { cost: 7 });
  const [item] = (await site.admin.call('GET revisions/unreviewed', {})).list;
  expect([item.before.fields, item.after.fields]).toEqual([
    { version: 'LTS', cost: 7 },
    { version: 'Beta 1', cost: 7 },
  ]);
  await switchPlugin(site, 'fielded', false);
  await site.admin.call('PUT revisions/audit', { id: item.unreviewed_info.id, operation: 'approve' });
  await switchPlugin(site, 'fielded', true);
  expect(await fieldsOf(member, question)).toEqual({ version: 'Beta 1', cost: 7 });
});

test('lists and searches filter by equality, ranges and beginnings', async () => {
  const cheap = await ask(member, {
    content: 'Walrus.',
    fields: { cost: 100.5, due: '2040-01-15', version: 'Beta 1', customer: 'Åland Oy' },
  });
  const dear = await ask(member, { content: 'Walrus.', fields: { cost: 2000, due: '2040-11-02', urgent: true } });
  expect(await listed(other, 'cost:>100')).toEqual(idsOf([dear, cheap]));
  expect(await listed(other, 'cost:100.5..300', 'version:beta 1')).toEqual([cheap.id]);
  expect(await listed(other, 'due:>=2040-02-01', 'urgent:yes')).toEqual([dear.id]);
  expect(await listed(member, 'customer:åland*')).toEqual([cheap.id]);
  expect(await other.attempt('GET question/page', { field: ['cost:much'] })).toMatchObject(fieldError('field'));

  await untilFound(other, 'walrus', dear);
  expect(await searchIds(other, 'walrus Version:“Beta 1”')).toEqual([cheap.id]);
  expect(await searchIds(other, 'cost:2000')).toEqual([dear.id]);
  expect((await other.call('GET search', { q: '"a cost:2000 b" cost:much' })).terms).toEqual([
    'a cost:2000 b',
    'cost:much',
  ]);
});

test('a filter finds a text with a quotation mark, and no value from before a change of type', async () => {
  const question = await ask(member, { fields: { customer: '5"' } });
  expect(await listed(member, 'customer:5"')).toEqual([question.id]);
  const before = await listed(other, 'due:>=2000-01-01');
  const row = `'question', ${keyOf(question)}, 'fielded'`;
  await runSql(
    site,
    `INSERT INTO field_values (subject_type, subject_id, plugin, name, json, text_key)
      VALUES (${row}, 'cost', '"much"', 'much'), (${row}, 'due', '"soon"', 'soon')`,
  );
  expect(await listed(other, 'due:>=2000-01-01')).toEqual(before);
  expect(await listed(other, 'cost:*')).not.toContain(question.id);
});

test('a value that someone may not read shows neither in a reply nor through a filter or a guess', async () => {
  const question = await ask(member, { fields: { customer: 'Initech' } });
  await edit(site.admin, question, { triage: 'Churn' });
  await setByPlugin(question, { hidden: 5 });
  expect(await fieldsOf(other, question)).toBeUndefined();
  expect(await fieldsOf(site.admin, question)).toEqual({ customer: 'Initech', triage: 'Churn' });
  expect([await listed(other, 'customer:Initech'), await searchIds(other, 'customer:Initech')]).toEqual([[], []]);
  expect(await listed(site.admin, 'customer:Initech', 'triage:*')).toEqual([question.id]);
  for (const [client, filter] of [
    [member, 'triage:*'],
    [site.visitor, 'customer:*'],
    [site.admin, 'hidden:5'],
  ])
    expect((await client.attempt('GET question/page', { field: [filter] })).code).toBe(400);
  expect(await edit(other, question, { customer: 'Initech' })).toEqual(
    await edit(other, question, { customer: 'Globex' }),
  );
});

test('a field for a tag follows its synonyms and its renaming', async () => {
  expect(await form(member)).toEqual(['version', 'cost', 'due', 'urgent', 'customer']);
  expect(await form(member, { tags: 'support,Database' })).toContain('driver');
  const question = await ask(member, { tags: ['database'], fields: { driver: 'pg' } });
  const { tag_id: id } = await tagNamed(member, 'database');
  await site.admin.call('PUT tag', { tag_id: id, slug_name: 'databases' });
  await setSynonyms(site.admin, 'databases', ['db']);
  expect(await form(member, { tags: 'db' })).toContain('driver');

  await member.call('PUT question', editOf(question, { tags: ['support'] }));
  expect(await form(member, { object_id: question.id })).toContain('driver');
  expect(
    (await member.attempt('PUT question', editOf(question, { tags: ['support'], fields: { driver: '' } }))).code,
  ).toBe(200);
});

test('a field for a restricted space is unknown to outsiders, also after a renaming or a move into the open', async () => {
  await site.admin.call('PUT admin/space', { id: people.id, slug: 'hr' });
  const question = await ask(member, { space: 'hr', fields: { employee: 'No. 12' } });
  expect(await setByPlugin(question, { state: 'seen' })).toBe(false);
  await move(site.admin, question, { slug: 'general' }, { confirm_widening: true });
  expect([await fieldsOf(member, question), await fieldsOf(other, question)]).toEqual([
    { employee: 'No. 12' },
    undefined,
  ]);
  expect(JSON.stringify(await other.call('GET fields'))).not.toContain('employee');
});

test('answers, tags and members have fields too', async () => {
  const question = await ask(member);
  await answer(member, question);
  const { info } = await other.call('POST answer', {
    question_id: question.id,
    content: 'It works.',
    fields: { tested: true },
  });
  expect([info.fields, await searchIds(member, 'tested:yes')]).toEqual([{ tested: true }, [info.id]]);

  await site.admin.call('POST tag', {
    slug_name: 'owned',
    display_name: 'Owned',
    original_text: 'A tag.',
    fields: { owner: 'Ops' },
  });
  expect((await tagNamed(site.visitor, 'owned')).fields).toEqual({ owner: 'Ops' });

  const leaver = await site.addMember();
  const { id, username } = leaver;
  await leaver.call('PUT user/info', { fields: { team: 'Core' } });
  expect(await leaver.attempt('PUT user/info', { fields: { cleared: true } })).toMatchObject(
    fieldError('fields.cleared'),
  );
  await site.admin.call('PUT admin/user/profile', {
    user_id: id,
    display_name: 'Leaver',
    email: 'l@example.org',
    fields: { cleared: true },
  });
  expect((await member.call('GET personal/user/info', { username })).fields).toEqual({ team: 'Core', cleared: true });
  expect(await member.call('GET user/page', { field: ['team:core'] })).toMatchObject({ count: 1 });

  await site.admin.call('PUT admin/user/status', { user_id: id, status: 'deleted' });
  await eventually(async () =>
    expect(await runSql(site, "SELECT name FROM field_values WHERE subject_type = 'member'")).toEqual([]),
  );
});

test('a plugin sets and reads its own fields, a cached list follows, and it hears only of others’ changes', async () => {
  const question = await ask(member);
  await site.visitor.call('GET question/page', {});
  expect(await setByPlugin(question, { state: 'open', hidden: 3 })).toBe(true);
  expect((await site.visitor.call('GET question/page', {})).list[0].fields).toEqual({ state: 'open' });
  expect(await run(`host.fields.get('question', [${keyOf(question)}, 99999])`)).toEqual({
    [keyOf(question)]: { state: 'open', hidden: 3 },
  });
  expect((await setByPlugin(question, { hidden: 'three' })).error).toContain('Enter a number');
  expect((await setByPlugin(question, { nothing: 1 })).error).toContain('no field "nothing"');

  await edit(member, question, { cost: 4 });
  const heard = async () => (await run('globalThis.heard')).filter(({ postId }) => postId === keyOf(question));
  await eventually(async () => expect(await heard()).toMatchObject([{ names: ['cost'] }]));
});

test('of two fields with one name the earlier is used, and the admin is told', async () => {
  await site.addPlugin(probe('rival', { fields: { cost: on('question', 'text') } }));
  expect(await stateOf(site, 'rival')).toMatchObject({
    status: 'failing',
    last_error: expect.stringContaining('cost (fielded)'),
  });
  expect((await member.call('GET fields')).filter(({ name }) => name === 'cost')).toMatchObject([{ type: 'number' }]);
  await remove(site, 'rival');
});

test('disabling the plugin hides its fields and keeps their values through edits, and purging deletes them', async () => {
  const question = await ask(member, { fields: { version: 'LTS' } });
  await switchPlugin(site, 'fielded', false);
  await member.call('PUT question', editOf(question, { content: 'Edited while it was off.' }));
  expect([await fieldsOf(member, question), await member.call('GET fields')]).toEqual([undefined, []]);

  await switchPlugin(site, 'fielded', true);
  const [whileOff] = await member.call('GET revisions', { object_id: question.id });
  await member.call('PUT question', editOf(question, { content: 'And again.' }));
  await member.call('POST revisions/rollback', { revision_id: whileOff.id });
  expect(await fieldsOf(member, question)).toEqual({ version: 'LTS' });

  await remove(site, 'fielded');
  expect(await runSql(site, 'SELECT name FROM field_values')).toEqual([]);
});
