import { readFile } from 'node:fs/promises';
import { Command } from 'commander';
import { installPlugin, translateFor } from '../host';
import { OperatorError } from '../kernel/errors';
import { DEFAULT_LANGUAGE } from '../kernel/languages';
import { changeSettings } from '../modules/1-base/audit';
import type { Site } from '../modules/1-base/site';
import { auditVersion, download, switchPlugin, uninstallPlugin } from '../modules/7-web/plugin-admin';
import { siteCommand, type SiteOptions } from './options';
import { createCommand, devCommand, packCommand } from './plugin-authoring';
import { withSite } from './with-site';

/** No plugin is started, so a broken one cannot get in the way. A live site follows within a second. */
const manage = (options: SiteOptions, work: (site: Site) => Promise<void> | void): Promise<void> =>
  withSite(options, { passive: true }, work);

function list({ plugins }: Site): void {
  const rows = plugins
    .states()
    .map(({ plugin, enabled }) => [
      plugin.slug,
      plugin.manifest.version,
      plugin.outdated ? 'outdated' : enabled ? 'enabled' : 'disabled',
      plugin.types.join(','),
      plugin.source,
    ]);
  const widthOf = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  for (const row of rows)
    console.log(
      row
        .map((cell, column) => cell.padEnd(widthOf(column)))
        .join('  ')
        .trimEnd(),
    );
}

function read(source: string): Promise<Buffer> {
  if (/^https?:\/\//i.test(source)) return download(source);
  return readFile(source).catch((error: unknown) => {
    throw new OperatorError(
      `Cannot read ${source} as a file (${(error as NodeJS.ErrnoException).code}). Give a plugin's .tgz.`,
    );
  });
}

async function install(
  site: Site,
  source: string,
  { sha256, accept = '' }: { sha256?: string; accept?: string },
): Promise<void> {
  const slug = await installPlugin(site.plugins, await read(source), {
    checksums: sha256 ? [sha256] : [],
    accepted: accept.split(','),
  });
  const state = site.plugins.stateOf(slug);
  if (!state) throw new OperatorError(site.plugins.monitorOf(slug).lastError);

  await auditVersion(site, null, 'installed', slug);
  const { name, version, permissions = [], origins = [] } = state.plugin.manifest;
  console.log(
    `Installed ${translateFor(state.plugin, DEFAULT_LANGUAGE, name)} ${version}. It asks for: ${[...permissions, ...origins].join(', ') || 'nothing'}.`,
  );
  if (!state.enabled) console.log(`To grant that and start it, run: askloom plugin enable ${slug}`);
}

async function enable(site: Site, slug: string): Promise<void> {
  await switchPlugin(site, null, slug, true);
  // This is the way out of a lock-out, and would be none if the setting still forbade passwords.
  if (site.plugins.stateOf(slug)?.plugin.manifest.login_method === 'password') {
    await site.db.write((tx) => changeSettings(site, tx, null, 'login', { allow_password_login: true }));
  }
  console.log(`Enabled ${slug}.`);
}

export const pluginCommand = new Command('plugin')
  .description('manage plugins, also while the site is down, and write your own')
  .addCommand(
    siteCommand('list')
      .description('list the installed plugins')
      .action((options: SiteOptions) => manage(options, list)),
  )
  .addCommand(
    siteCommand('install')
      .description('install or upgrade a plugin')
      .argument('<archive>', 'a .tgz file, or its address')
      .option('--sha256 <checksum>', 'refuse an archive with another checksum')
      .option('--accept <grants>', 'the further permissions and origins that an upgrade may have, separated by commas')
      .action((source: string, options: SiteOptions & { sha256?: string; accept?: string }) =>
        manage(options, (site) => install(site, source, options)),
      ),
  )
  .addCommand(
    siteCommand('enable')
      .description('enable a plugin, which grants its permissions')
      .argument('<slug>')
      .action((slug: string, options: SiteOptions) => manage(options, (site) => enable(site, slug))),
  )
  .addCommand(
    siteCommand('disable')
      .description('disable a plugin')
      .argument('<slug>')
      .action((slug: string, options: SiteOptions) =>
        manage(options, (site) => switchPlugin(site, null, slug, false).then(() => console.log(`Disabled ${slug}.`))),
      ),
  )
  .addCommand(
    siteCommand('remove')
      .description('remove a plugin')
      .argument('<slug>')
      .option('--purge', 'delete its settings and collections too', false)
      .action((slug: string, options: SiteOptions & { purge: boolean }) =>
        manage(options, (site) =>
          uninstallPlugin(site, null, slug, options.purge).then(() => console.log(`Removed ${slug}.`)),
        ),
      ),
  )
  .addCommand(createCommand)
  .addCommand(devCommand)
  .addCommand(packCommand);
