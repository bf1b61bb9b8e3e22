import path from 'node:path';
import { siteCommand, type SiteOptions } from './options';
import { ensureWritable } from './output-file';
import { withSite } from './with-site';

async function exportTo(file: string, options: SiteOptions & { force?: boolean }): Promise<void> {
  await ensureWritable(file, 'site.jsonl.gz', options.force);
  // A storage plugin has to run, to hand over the uploads that it holds.
  await withSite(options, { passive: false }, async (site) => {
    const { writeArchive } = await import('../operations/export/index.js');
    const counts = await writeArchive(site, path.resolve(file));
    const told = (['member', 'question', 'article', 'answer', 'comment', 'file'] as const).map(
      (type) => `${counts.get(type) ?? 0} ${type}s`,
    );
    console.log(
      `Wrote ${file}, with ${told.join(', ')}. It holds addresses and hashes of passwords, so keep it private.`,
    );
    if (counts.has('skipped'))
      console.error(`${counts.get('skipped')} uploads could not be read, and so are not in it.`);
  });
}

export const exportCommand = siteCommand('export')
  .description("write the site's members and content as JSON Lines, for another site or a script")
  .argument('<file>', 'the archive to write, such as site.jsonl, or site.jsonl.gz to compress it')
  .option('--force', 'replace the file if it exists')
  .action(exportTo);
