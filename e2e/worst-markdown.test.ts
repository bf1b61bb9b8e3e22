import { WORST_MARKDOWN } from '../bench/worst-markdown';
import { newSite, switchPlugin } from '#test/sites';

test('the worst Markdown within the size limit fails no render plugin, and gives HTML of a bounded size', async () => {
  const site = await newSite();
  await switchPlugin(site, 'editor-formula', true);
  for (const [name, content] of WORST_MARKDOWN) {
    const html = await site.admin.call('POST post/render', { content });
    const failing = (await site.admin.call('GET admin/plugins', {})).filter(({ status }) => status === 'failing');
    expect([name, failing, html.length < 2_000_000]).toEqual([name, [], true]);
  }
  expect(site.output.stderr).toBe('');
}, 300_000);
