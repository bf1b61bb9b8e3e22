import { startSite } from '@askloom/sdk/testing';
import { WORST_MARKDOWN } from './worst-markdown';

const SHOWN = 8;

/** Previews each of the hardest texts with every bundled render plugin on, and prints the slowest. */
export async function benchMarkdown(): Promise<void> {
  const site = await startSite();
  try {
    await site.admin.call('PUT admin/plugin/status', { plugin_slug_name: 'editor-formula', enabled: true });
    const times: [ms: number, what: string][] = [];
    for (const [name, content] of WORST_MARKDOWN) {
      const startedAt = performance.now();
      const { code } = await site.admin.attempt('POST post/render', { content });
      times.push([performance.now() - startedAt, `${name}, answered with ${code}`]);
    }
    for (const [ms, what] of times.sort(([a], [b]) => b - a).slice(0, SHOWN))
      console.log(`${ms.toFixed(0).padStart(6)} ms  ${what}`);
  } finally {
    await site.dispose();
  }
}
