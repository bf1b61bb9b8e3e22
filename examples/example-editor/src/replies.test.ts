// SQLite only: the plugin stores nothing but settings.
import { conformanceSuite } from '@askloom/sdk/testing';
import { newSite } from '#test/sites';
import manifest from '../plugin.json';

let site;

beforeAll(async () => {
  site = await newSite();
  await site.addPlugin('dist/examples/example-editor.tgz', { replies: [{ title: 'Shared', text: 'For all' }] });
});

for (const check of conformanceSuite(manifest)) test(check.name, () => check.run(site));

test("a member gets their own replies before the site's, and nobody else's", async () => {
  const member = await site.addMember();
  await member.call('PUT user/plugin/config', {
    plugin_slug_name: 'example-editor',
    config_fields: { replies: [{ title: 'Mine', text: 'Just mine' }] },
  });
  const titlesFor = async (client) =>
    (await client.attemptRoute('example-editor', 'GET replies')).data.map(({ title }) => title);
  expect([await titlesFor(member), await titlesFor(site.admin)]).toEqual([['Mine', 'Shared'], ['Shared']]);
});
