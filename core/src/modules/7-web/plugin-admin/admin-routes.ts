import { isDeepStrictEqual } from 'node:util';
import { hasRecentLogin } from '../../2-members/accounts';
import { type CatalogueEntry, type Input, type InstalledPlugin, runsOnThisSdk } from '@askloom/sdk/contract';
import {
  countWaitingErasures,
  ensurePluginAccepts,
  fieldsOf,
  installPlugin,
  quotasOf,
  rollBackPlugin,
  saveSettings,
} from '../../../host';
import { invalid, messageOf, Refusal } from '../../../kernel/errors';
import type { Api, Member } from '../../../kernel/http';
import { audit, changeSettings } from '../../1-base/audit';
import type { Site } from '../../1-base/site';
import { type Catalogue, download } from './catalogue';
import { auditPlugin, auditVersion, requirePlugin, switchPlugin, uninstallPlugin } from './commands';
import { presentLists, withGroupsParsed } from './list-texts';
import { settingTitlesOf, presentPlugin } from './present';

const listed = (text = ''): string[] => text.split(',').map((item) => item.trim());

/** To clients written for Apache Answer, every plugin is either active or inactive. */
function hasStatus(plugin: InstalledPlugin, status: string): boolean {
  return status === plugin.status || status === (plugin.enabled ? 'active' : 'inactive');
}

/** A plugin is code on the server, so a token that was left lying about is not enough. */
function ensureMayInstall(site: Site, admin: Member): void {
  if (!site.config.allowsPluginInstall) throw new Refusal('error.plugin.install_off');
  if (!hasRecentLogin(site, admin)) throw new Refusal('error.plugin.login_again');
}

async function obtain(
  catalogue: Catalogue,
  { url, slug_name: slug }: Input<'POST admin/plugin/install'>,
  file?: Buffer,
): Promise<{ archive: Buffer; entry?: CatalogueEntry }> {
  if (file) return { archive: file };
  if (url?.trim()) return { archive: await download(url.trim()) };
  if (slug) return catalogue.fetch(slug);
  throw invalid('file', 'error.plugin.no_source');
}

export function adminRoutes(site: Site, api: Api, catalogue: Catalogue): void {
  const { plugins: host, db } = site;

  api.on(
    'GET admin/plugins',
    async ({ input: { status, have_config: configurable, with_settings: withSettings }, language }) => {
      const offered = await catalogue.offered();
      const plugins = host.states().map((state) => ({
        ...presentPlugin(state, offered, language),
        setting_titles: withSettings ? settingTitlesOf(state, language) : undefined,
      }));
      return plugins.filter(
        (plugin) => (!status || hasStatus(plugin, status)) && (!configurable || plugin.have_config),
      );
    },
  );

  api.on('GET admin/plugin/activity', async ({ input: { plugin_slug_name: slug } }) => ({
    ...requirePlugin(site, slug).monitor.activity(),
    asleep: site.plugins.supervisorOf(slug)?.isAsleep ?? false,
    waiting_erasures: await countWaitingErasures(site.db, slug),
  }));
  api.on('PUT admin/plugin/status', ({ viewer, input }) =>
    switchPlugin(site, viewer.id, input.plugin_slug_name, input.enabled ?? false),
  );
  api.on('DELETE admin/plugin', ({ viewer, input }) =>
    uninstallPlugin(site, viewer.id, input.plugin_slug_name, input.purge ?? false),
  );
  api.on('POST admin/plugin/rollback', async ({ viewer, input: { plugin_slug_name: slug, accept } }) => {
    await rollBackPlugin(host, slug, listed(accept));
    await auditVersion(site, viewer.id, 'rolled_back', slug);
  });

  api.on('GET admin/plugin/quotas', async ({ input }) => {
    const state = requirePlugin(site, input.plugin_slug_name);
    const { documents, jobs, bytes } = await host.usageOf(state);
    return {
      quotas: quotasOf(state.record),
      used: { documents, jobs, megabytes: Math.ceil((10 * bytes) / 2 ** 20) / 10 },
    };
  });
  api.on('PUT admin/plugin/quotas', ({ viewer, input: { plugin_slug_name: slug, documents, jobs, megabytes } }) => {
    requirePlugin(site, slug);
    return db.write(async (tx) => {
      await host.setQuotas(tx, slug, { documents, jobs, megabytes });
      const detail = `${documents} documents, ${jobs} jobs, ${megabytes} MB`;
      await audit(site, tx, viewer.id, 'plugins.quotas_set', { label: slug, detail });
    });
  });

  api.on('PUT admin/plugin/guards', ({ viewer, input }) => {
    const { slug } = requirePlugin(site, input.plugin_slug_name).plugin;
    return db.write(async (tx) => {
      await host.setGuardPolicy(tx, slug, input);
      const detail = `${input.deadline_ms} ms, ${input.on_failure}`;
      await audit(site, tx, viewer.id, 'plugins.guards_set', { label: slug, detail });
    });
  });

  api.on('PUT admin/plugin/order', ({ viewer, input }) => {
    for (const slug of input.slug_names) requirePlugin(site, slug);
    return db.write(async (tx) => {
      await host.setOrder(tx, input.slug_names);
      await audit(site, tx, viewer.id, 'plugins.ordered', { detail: input.slug_names.join(', ') });
    });
  });

  api.on('POST admin/plugin/install', async ({ viewer, input, file, language }) => {
    ensureMayInstall(site, viewer);
    const { archive, entry } = await obtain(catalogue, input, file);
    const checksums = [input.sha256?.trim(), entry?.sha256].flatMap((checksum) => checksum || []);
    const slug = await installPlugin(host, archive, { checksums, accepted: listed(input.accept), expected: entry });
    await auditVersion(site, viewer.id, 'installed', slug);
    return presentPlugin(requirePlugin(site, slug), await catalogue.offered(), language);
  });

  api.on('GET admin/plugin/config', ({ input, language }) => {
    const state = host.stateOf(input.plugin_slug_name);
    if (!state) return { name: '', slug_name: '', description: '', version: '', config_fields: [] };
    const { name, slug_name: slug, description, version } = presentPlugin(state, [], language);
    return {
      name,
      slug_name: slug,
      description,
      version,
      config_fields: presentLists(
        fieldsOf(state.plugin, state.plugin.manifest.settings, state.settings, language),
        input.lists_as_arrays,
      ),
    };
  });
  api.on(
    'PUT admin/plugin/config',
    async ({ viewer, language, input: { plugin_slug_name: slug, config_fields: given } }) => {
      const { plugin, settings: before } = requirePlugin(site, slug);
      const fields = withGroupsParsed(plugin.manifest.settings, given);
      await ensurePluginAccepts(site.plugins, slug, fields, language);
      await saveSettings(site, plugin, fields);
      // Only the names, since any of a plugin's values may be a secret.
      const changed = Object.entries(requirePlugin(site, slug).settings).filter(
        ([key, value]) => !isDeepStrictEqual(value, before[key]),
      );
      if (changed.length > 0)
        await auditPlugin(site, viewer.id, 'configured', slug, changed.map(([key]) => key).join(', '));
    },
  );

  api.on('GET admin/plugin/catalogue', async ({ t, language }) => {
    const about = { url: catalogue.url, can_install: site.config.allowsPluginInstall };
    try {
      const entries = await catalogue.read();
      return {
        ...about,
        error: '',
        plugins: entries.map(({ translations, ...entry }) => {
          const { name, description } = translations?.[language] ?? entry;
          return { ...entry, name, description, runs_here: runsOnThisSdk(entry.sdk) };
        }),
      };
    } catch (error) {
      return { ...about, error: t('error.plugin.bad_catalogue', { error: messageOf(error) }), plugins: [] };
    }
  });

  api.on('PUT admin/plugin/catalogue', async ({ viewer, input }) => {
    const url = input.url.trim();
    await catalogue.read(url).catch((error: unknown) => {
      throw invalid('url', 'error.plugin.bad_catalogue', { error: messageOf(error) });
    });
    await db.write((tx) => changeSettings(site, tx, viewer.id, 'plugins', { catalogue_url: url }));
  });
}
