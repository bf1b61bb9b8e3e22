import { conformanceSuite } from '@askloom/sdk/testing';
import { decideOn, heldItem } from '#test/moderation';
import { ask, newSite, OPEN_SITE, switchPlugin } from '#test/sites';
import { newGroup, newSpace } from '#test/spaces';
import manifest from '../plugin.json';

let site;

const configure = (fields) =>
  site.admin.call('PUT admin/plugin/config', { plugin_slug_name: manifest.slug_name, config_fields: fields });

beforeAll(async () => {
  site = await newSite(OPEN_SITE);
  await switchPlugin(site, manifest.slug_name, true);
});

test('a member’s posts wait until one has been published, and staff’s never do', async () => {
  const member = await site.addMember();
  const [first, second] = [await ask(member), await ask(member)];
  expect([first.status, second.status, (await ask(await site.addMember('moderator'))).status]).toEqual([11, 11, 1]);
  expect(await heldItem(site.admin, first)).toMatchObject({
    submitter_display_name: 'Spam rules',
    reason: "One of this member's first posts",
  });
  await decideOn(site.admin, first, 'approve');
  expect((await ask(member)).status).toBe(1);
});

test('listed words hold or reject, in a title too and through markup', async () => {
  await configure({ first_posts: 0, hold_words: 'crypto', reject_words: 'casino' });
  const member = await site.addMember();
  const posts = [
    await ask(member, { title: 'Crypto?' }),
    await ask(member, { content: 'crypto cas**ino**' }),
    await ask(member, { content: 'cryptography' }),
  ];
  expect(posts.map(({ status }) => status)).toEqual([11, 10, 1]);
  expect((await heldItem(site.admin, posts[0])).reason).toBe('It has a listed word: crypto');
});

test('a new member’s links to other sites are limited, and an established member’s are not', async () => {
  await configure({ first_posts: 0, link_limit: 1, trusted_reputation: 10 });
  const member = await site.addMember();
  const one = await ask(member, { content: `https://a.example and ${site.url}/tags` });
  const two = () => ask(member, { content: 'https://a.example and https://b.example' });
  expect([one.status, (await two()).status]).toEqual([1, 11]);
  await site.admin.call('POST vote/up', { object_id: one.id });
  expect((await two()).status).toBe(1);
});

test('the rules hold in a restricted space too', async () => {
  await configure({ first_posts: 0, hold_words: 'crypto' });
  const member = await site.addMember();
  await newSpace(site, [[await newGroup(site, [member]), 'ask']], { slug: 'hr' });
  expect((await ask(member, { title: 'Crypto?', space: 'hr' })).status).toBe(11);
});

for (const check of conformanceSuite(manifest)) test(check.name, () => check.run(site));
