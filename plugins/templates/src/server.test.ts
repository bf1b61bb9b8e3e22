import { subjectOf } from '@askloom/sdk/contract';
import { conformanceSuite } from '@askloom/sdk/testing';
import { addMembers } from '#test/moderation';
import { ask, editOf, fieldError, newSite, OPEN_SITE, switchPlugin, tagNamed } from '#test/sites';
import { newGroup, newSpace } from '#test/spaces';
import manifest from '../plugin.json';

let site, staff, lead, insider, outsider, hr;
beforeAll(async () => {
  site = await newSite(OPEN_SITE);
  [lead, insider, outsider] = await addMembers(site, 3);
  staff = await site.addMember('moderator');
  hr = await newSpace(site, [
    [await newGroup(site, [lead]), 'moderate'],
    [await newGroup(site, [insider]), 'ask'],
  ]);
  await switchPlugin(site, 'templates', true);
});

const route = (client, name, input?) => client.attemptRoute('templates', name, input);
const add = (client, name, more) => route(client, 'POST templates', { name, body: `## ${name}`, ...more });
const namesIn = (list) => list.map(({ name }) => name);
const matches = async (client, chosen) => namesIn((await route(client, 'GET matches', chosen)).data.templates);
const listed = async (client) => (await route(client, 'GET templates')).data;

async function newTag(slug, author = site.admin, space?) {
  const question = await ask(author, { tags: [slug], space });
  const { tag_id: wireId } = await tagNamed(author, slug);
  return { question, wireId, tagId: subjectOf('tag', wireId).id };
}

test('a tag in the space comes first, then tags in the order that they were added, then the space', async () => {
  const [bug, vpn] = [await newTag('bug'), await newTag('vpn')];
  const spaceId = Number(hr.id);
  await add(site.admin, 'Any in HR', { spaceId });
  await add(staff, 'Bug', { tagId: bug.tagId });
  await add(staff, 'VPN', { tagId: vpn.tagId });
  await add(lead, 'Bug in HR', { spaceId, tagId: bug.tagId });
  await add(lead, 'Policy', { spaceId, kind: 'article' });

  expect(await matches(insider, { space: hr.slug, tags: 'vpn,unknown,bug' })).toEqual([
    'Bug in HR',
    'VPN',
    'Bug',
    'Any in HR',
  ]);
  expect(await matches(insider, { tags: 'bug,vpn' })).toEqual(['Bug', 'VPN']);
  expect(await matches(insider, { space: hr.slug, kind: 'article' })).toEqual(['Policy']);
  expect(await matches(insider, {})).toEqual([]);
});

test('those of a restricted space, or of a tag that is known only there, are for its readers alone', async () => {
  const { tagId } = await newTag('layoffs', insider, hr.slug);
  const { key } = (await add(site.admin, 'Layoffs', { tagId })).data;
  expect(await matches(insider, { tags: 'layoffs' })).toEqual(['Layoffs']);
  for (const client of [outsider, staff]) {
    expect([await matches(client, { tags: 'layoffs' }), await matches(client, { space: hr.slug })]).toEqual([[], []]);
    for (const method of ['GET', 'DELETE']) expect((await route(client, `${method} templates/${key}`)).code).toBe(404);
  }
  expect(namesIn(await listed(staff))).toEqual(['Bug', 'VPN']);
  expect(await add(staff, 'Mine', { tagId })).toMatchObject(fieldError('tag', 'no such tag'));
});

test('the moderators of a space manage its templates and no others', async () => {
  expect(namesIn(await listed(lead))).toEqual(['Any in HR', 'Bug in HR', 'Policy']);
  expect((await route(insider, 'GET templates')).code).toBe(403);
  const [{ key, tag }] = await listed(staff);
  expect(await add(lead, 'Everywhere', { tagId: tag.id })).toMatchObject(fieldError('space', 'Only staff'));
  for (const client of [insider, staff])
    expect(await add(client, 'HR', { spaceId: Number(hr.id) })).toMatchObject(fieldError('space'));
  const taken = { name: 'Taken', body: 'Text', spaceId: Number(hr.id), version: 1 };
  expect((await route(lead, `PUT templates/${key}`, taken)).code).toBe(404);
});

test('a template follows its tag through a new name and a merge, and applies nowhere once that is deleted', async () => {
  const [old, main, gone] = [await newTag('printer'), await newTag('hardware'), await newTag('fax')];
  await add(staff, 'Printing', { tagId: old.tagId });
  await site.admin.call('PUT tag', { tag_id: old.wireId, slug_name: 'printers' });
  expect(await matches(outsider, { tags: 'printers' })).toEqual(['Printing']);
  await site.admin.call('POST tag/merge', { source_tag_id: old.wireId, target_tag_id: main.wireId });
  expect(await matches(outsider, { tags: 'hardware,printers' })).toEqual(['Printing']);
  expect(await listed(staff)).toContainEqual(
    expect.objectContaining({ tag: expect.objectContaining({ slug: 'hardware' }) }),
  );

  const { key } = (await add(staff, 'Faxing', { tagId: gone.tagId })).data;
  await site.admin.call('PUT question', editOf(gone.question, { tags: ['hardware'] }));
  await site.admin.call('DELETE tag', { tag_id: gone.wireId });
  expect(await matches(staff, { tags: 'fax' })).toEqual([]);
  expect((await route(staff, `GET templates/${key}`)).data.isStranded).toBe(true);
  await route(staff, `DELETE templates/${key}`);
  expect(namesIn(await listed(staff))).not.toContain('Faxing');
});

test('the template of a deleted space is left for an admin to move or delete', async () => {
  const { id } = await newSpace(site, []);
  const { key } = (await add(site.admin, 'Old', { spaceId: Number(id) })).data;
  await site.admin.call('DELETE admin/space', { id });
  expect((await route(site.admin, `GET templates/${key}`)).data).toMatchObject({ name: 'Old', isStranded: true });
  expect((await route(staff, `GET templates/${key}`)).code).toBe(404);
});

test('guidance is sanitised HTML, and of two saves from one version the second is refused', async () => {
  const { tagId } = await newTag('laptop');
  const { key } = (await add(staff, 'Laptop', { tagId })).data;
  const save = (name) =>
    route(staff, `PUT templates/${key}`, { name, tagId, guidance: '**Say** which<script>x()</script>', version: 1 });
  expect([(await save('First')).code, (await save('Second')).code]).toEqual([200, 409]);
  const [match] = (await route(outsider, 'GET matches', { tags: 'laptop' })).data.templates;
  expect(match).toMatchObject({
    name: 'First',
    body: '',
    guidanceHtml: expect.stringContaining('<strong>Say</strong>'),
  });
  expect(match.guidanceHtml).not.toContain('<script');
});

test('a template needs a place and a text', async () => {
  expect(await add(staff, 'Nowhere', {})).toMatchObject(fieldError('tag'));
  expect(await add(staff, 'Empty', { spaceId: 1, body: ' ' })).toMatchObject(fieldError('body'));
});

for (const check of conformanceSuite(manifest)) test(check.name, () => check.run(site));
