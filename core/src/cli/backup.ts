import { stat } from 'node:fs/promises';
import path from 'node:path';
import { OperatorError } from '../kernel/errors';
import { writeBackup } from '../operations/backups';
import { siteCommand, type SiteOptions } from './options';
import { withSite } from './with-site';

async function backUp(file: string, options: SiteOptions & { force?: boolean }): Promise<void> {
  const [existing, folder] = await Promise.all(
    [file, path.dirname(file)].map((name) => stat(name).catch(() => undefined)),
  );
  if (existing?.isDirectory())
    throw new OperatorError(`${file} is a folder. Name a file, such as ${path.join(file, 'site.tar.gz')}.`);
  if (!folder?.isDirectory()) throw new OperatorError(`There is no folder ${path.dirname(file)}.`);
  if (existing?.size && !options.force) throw new OperatorError(`${file} exists. To replace it, give --force.`);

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
