// SQLite only: the plugin stores nothing.
import { conformanceSuite } from '@askloom/sdk/testing';
import { newSite } from '#test/sites';
import manifest from '../plugin.json';

let site;

beforeAll(async () => {
  site = await newSite();
  await site.addPlugin('dist/examples/example-render.tgz');
});

for (const check of conformanceSuite(manifest)) test(check.name, () => check.run(site));

test.each([
  [
    '> [!NOTE]\n> Mind *this*.',
    '<blockquote class="callout callout-note"><p class="callout-title"><strong>Note</strong></p>\n<p>Mind <em>this</em>.</p>',
  ],
  ['> [!warning] Back up first\n> Really.', '<strong>Back up first</strong>'],
  ['> [!OTHER]\n> Text', '<blockquote>\n<p>[!OTHER]'],
  ['```\n> [!NOTE]\n```', '<code>&gt; [!NOTE]'],
])('%j renders with %j', async (content, html) => {
  expect(await site.admin.call('POST post/render', { content })).toContain(html);
});
