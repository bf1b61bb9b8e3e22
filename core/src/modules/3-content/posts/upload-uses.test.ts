import sharp from 'sharp';
import { addMembers } from '#test/moderation';
import { answer, ask, comment, editOf, newSite, OPEN_SITE, setThresholds } from '#test/sites';
import { move, newTeam, setMembers } from '#test/spaces';

let site, ann, bob, outsider, png;

beforeAll(async () => {
  site = await newSite(OPEN_SITE);
  [ann, bob, outsider] = await addMembers(site, 3);
  png = await sharp({ create: { width: 40, height: 40, channels: 3, background: 'red' } })
    .png()
    .toBuffer();
});

const upload = async (member, source = 'post') => (await member.upload('POST file', png, { source }, 'a.png')).data;

async function fetchAs(client, address, headers = {}) {
  const visit = (await client.call('GET user/info'))?.visit_token;
  return fetch(address, { headers: { ...headers, ...(visit && { Cookie: `visit=${visit}` }) } });
}

/** Of ann, bob, the outsider and a visitor. */
async function readersOf(address) {
  const clients = { ann, bob, outsider, visitor: site.visitor };
  const names = [];
  for (const [name, client] of Object.entries(clients)) if ((await fetchAs(client, address)).ok) names.push(name);
  return names.join(' ');
}

const ALL = 'ann bob outsider visitor';

test("an upload that no post shows is its owner's alone, once any space is restricted", async () => {
  const [loose, shown, avatar] = [await upload(ann), await upload(ann), await upload(ann, 'avatar')];
  await ask(ann, { content: `![](${shown})` });
  expect(await readersOf(loose)).toBe(ALL);
  expect((await fetch(shown)).headers.get('cache-control')).toContain('immutable');

  await newTeam(site, ann, bob);
  expect([await readersOf(loose), await readersOf(shown), await readersOf(avatar)]).toEqual(['ann', ALL, ALL]);
  expect((await fetch(shown)).headers.get('cache-control')).toBe('public, no-cache');
  expect(await (await fetch(loose)).text()).toBe(await (await fetch(loose.replace(/\w{4}_/, '0000_'))).text());

  await ann.call('PUT user/info', { bio: `![](${loose})` });
  expect(await readersOf(loose)).toBe(ALL);
  const welcome = await upload(site.admin);
  await site.admin.call('PUT admin/siteinfo/general', { introduction: `![](${welcome})` });
  expect(await readersOf(welcome)).toBe(ALL);
});

test('uploads go wherever their thread goes, those of its comments and earlier revisions too', async () => {
  const team = await newTeam(site, ann, bob);
  const files = [await upload(ann), await upload(bob), await upload(bob)];
  const question = await ask(ann, { content: `![](${files[0]})` });
  await comment(bob, await answer(bob, question, `![](${files[1]})`), `See ${files[2]}`);
  await ann.call('PUT question', editOf(question, { content: 'No image.' }));
  await move(site.admin, question, team);
  for (const file of files) expect(await readersOf(file)).toBe('ann bob');
  expect((await fetch(files[0], { headers: { Authorization: bob.token } })).status).toBe(200);

  const { headers } = await fetchAs(ann, files[0]);
  expect(headers.get('cache-control')).toBe('private, no-cache');
  expect((await fetchAs(ann, files[0], { 'If-None-Match': headers.get('etag') })).status).toBe(304);
  await setMembers(site, team.group, [], [ann]);
  expect((await fetchAs(ann, files[0], { 'If-None-Match': headers.get('etag') })).status).toBe(404);
  await move(site.admin, question, { slug: 'general' }, { confirm_widening: true });
  for (const file of files) expect(await readersOf(file)).toBe(ALL);
});

test('knowing the address of a restricted upload does not open it, even with the help of an insider', async () => {
  const file = await upload(ann);
  const content = `![](${file})`;
  await ask(ann, { space: (await newTeam(site, ann, bob)).slug, content });
  const bait = await ask(outsider, { content });
  await outsider.call('PUT user/info', { bio: content });
  await bob.call('PUT question', editOf(bait, { content: `${content} Tidied.` }));

  await setThresholds(site, { 'question.edit_without_review': 500 });
  await outsider.call('PUT question', editOf(await ask(ann), { content }));
  const [{ unreviewed_info: suggestion }] = (await bob.call('GET revisions/unreviewed', {})).list;
  await bob.call('PUT revisions/audit', { id: suggestion.id, operation: 'approve' });
  expect(await readersOf(file)).toBe('ann bob');

  await ask(bob, { content });
  expect(await readersOf(file)).toBe(ALL);
});

test('the reviewer of a suggested edit sees the upload that it adds', async () => {
  const question = await ask(ann, { space: (await newTeam(site, ann, bob)).slug });
  const file = await upload(bob);
  expect(await bob.call('PUT question', editOf(question, { content: `![](${file})` }))).toMatchObject({
    wait_for_review: true,
  });
  expect(await readersOf(file)).toBe('ann bob');
});
