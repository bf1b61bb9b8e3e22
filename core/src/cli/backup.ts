import path from 'node:path';
import { writeBackup } from '../operations/backups';
import { siteCommand, type SiteOptions } from './options';
import { ensureWritable } from './output-file';
import { withSite } from './with-site';

async function backUp(file: string, options: SiteOptions & { force?: boolean }): Promise<void> {
  await ensureWritable(file, 'site.tar.gz', options.force);
  await withSite(options, { passive: true }, async (site) => {
    const { bytes, missing } = await writeBackup(site, path.resolve(file));
    console.log(`Wrote ${file}, ${(bytes / 2 ** 20).toFixed(1)} MB.`);
    if (missing.length > 0)
      console.error(`${missing.length} uploads are lost, and so not in it, such as ${missing[0]}.`);
  });
}

export const backupCommand = siteCommand('backup')
  .description('write the whole site to one archive, also while it is running')
  .argument('<file>', 'the archive to write, such as site.tar.gz')
  .option('--force', 'replace the file if it exists')
  .action(backUp);
