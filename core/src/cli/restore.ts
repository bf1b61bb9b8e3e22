import { currentRelease } from '../build';
import { type Config, configFilePath, configFrom, readDatabaseConfig } from '../kernel/config';
import { restoreBackup } from '../operations/backups';
import { siteAddress, siteCommand, type SiteOptions } from './options';
import { withSite } from './with-site';

/** DATABASE_URL outranks config.json only while it is set, and a start without it would serve the old database. */
async function warnOfOtherDatabase(config: Config): Promise<void> {
  const filed = await readDatabaseConfig({ ...config, databaseUrl: undefined }).catch(() => undefined);
  if (config.databaseUrl && filed && !('url' in filed && filed.url === config.databaseUrl))
    console.error(
      `${configFilePath(config)} names another database, which is unchanged. Start the site with the same DATABASE_URL.`,
    );
}

async function restore(
  file: string,
  { force = false, siteUrl, ...options }: SiteOptions & { force?: boolean; siteUrl?: string },
): Promise<void> {
  const config = configFrom(options, process.env);
  const { manifest, copies, earlierCopies } = await restoreBackup(config, currentRelease(), file, { force, siteUrl });
  for (const copy of earlierCopies) console.log(`What an earlier restore replaced is still in ${copy}`);
  for (const copy of copies) console.log(`What this restore replaced is kept in ${copy}`);
  // The search index is not in a backup, and its plugin fills it again as it starts.
  await withSite(options, { passive: false }, async (site) => {
    await site.jobs.finish();
    const { name, site_url: address } = site.settings.current.general;
    console.log(`Restored ${name}, at ${address}, as it was on ${manifest.created_at}.`);
  });
  await warnOfOtherDatabase(config);
}

export const restoreCommand = siteCommand('restore')
  .description('make a site from a backup: on SQLite, or on the PostgreSQL database in DATABASE_URL')
  .argument('<file>', 'the archive')
  .option('--force', 'replace the site that is there')
  .option('--site-url <address>', "the site's address, if it is not the one in the backup", siteAddress)
  .action(restore);
