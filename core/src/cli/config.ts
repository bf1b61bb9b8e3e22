import { OperatorError } from '../kernel/errors';
import { audit, changeSettings } from '../modules/1-base/audit';
import type { Site } from '../modules/1-base/site';
import { requirePlugin, switchPlugin } from '../modules/7-web/plugin-admin';
import { centerNotes } from './center-notes';
import { siteCommand, type SiteOptions } from './options';
import { withSite } from './with-site';

const WAYS_OUT = 'allow_password_login or deactivate_plugin,<slug>';

async function allowPasswordLogin(site: Site): Promise<string> {
  const { db, plugins } = site;
  const connectors = plugins.states().filter(({ plugin }) => plugin.manifest.login_method === 'password');
  const bundled = connectors.find(({ plugin }) => plugin.source === 'bundled');
  await db.write(async (tx) => {
    await changeSettings(site, tx, null, 'login', { allow_password_login: true });
  });
  if (bundled && !bundled.enabled) await switchPlugin(site, null, bundled.plugin.slug, true);
  return ['Password login is on.', ...centerNotes(site)].join('\n');
}

/** Unlike `plugin disable`, this also takes away the last way to log in, which may be the one that is broken. */
async function deactivatePlugin(site: Site, slug: string): Promise<string> {
  const { plugin } = requirePlugin(site, slug);
  await site.db.write(async (tx) => {
    await site.plugins.setEnabled(tx, plugin, false);
    await audit(site, tx, null, 'plugins.disabled', { label: slug });
  });
  return `${slug} is disabled.`;
}

function describe(site: Site): string {
  const { settings, plugins } = site;
  const connectors = plugins.states().filter(({ plugin }) => plugin.types.includes('connector'));
  return [
    `site_url: ${settings.current.general.site_url}`,
    ...Object.entries(settings.current.login).map(([name, value]) => `${name}: ${String(value)}`),
    ...connectors.map(({ plugin, enabled }) => `${plugin.slug}: ${enabled ? 'enabled' : 'disabled'}`),
    ...centerNotes(site),
  ].join('\n');
}

function config({ with: change, ...options }: SiteOptions & { with?: string }): Promise<void> {
  return withSite(options, { passive: true }, async (site) => {
    const [name, slug] = change?.split(',').map((part) => part.trim()) ?? [];
    if (name === undefined) console.log(describe(site));
    else if (name === 'allow_password_login') console.log(await allowPasswordLogin(site));
    else if (name === 'deactivate_plugin' && slug) console.log(await deactivatePlugin(site, slug));
    else throw new OperatorError(`-w (--with) takes ${WAYS_OUT}.`);
  });
}

export const configCommand = siteCommand('config')
  .description('show how people can log in, or undo a lock-out')
  .option('-w, --with <change>', WAYS_OUT)
  .action(config);
