import { type PluginType, searchesByMeaning } from '@askloom/sdk/contract';
import {
  fieldsOf,
  listRemotes,
  type PluginState,
  publicValues,
  readSettings,
  saveSettings,
  translateFor,
} from '../../../host';
import { Refusal } from '../../../kernel/errors';
import { type Api, isStaff } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import { presentLists, withGroupsParsed } from './list-texts';

const BROWSER_FAILURES = {
  load: 'A browser could not load its interface.',
  timeout: 'A browser gave up waiting for its interface.',
  render: 'Its interface threw an error in a browser.',
};

export function memberRoutes(site: Site, api: Api): void {
  const host = site.plugins;
  const ofType = (type: PluginType): PluginState[] => host.active().filter(({ plugin }) => plugin.types.includes(type));
  const publicOf = ({ plugin, settings }: PluginState): Record<string, unknown> =>
    publicValues(plugin.manifest.settings, settings);
  const requireActive = (slug: string): PluginState => {
    const state = host.active().find(({ plugin }) => plugin.slug === slug);
    if (!state) throw new Refusal('error.plugin.not_found');
    return state;
  };

  api.on('GET plugin/status', () =>
    host.states().map(({ plugin, enabled, wanted }) => ({ slug_name: plugin.slug, enabled: enabled && wanted })),
  );
  api.on('GET plugin/remotes', ({ language }) => listRemotes(host, language));

  // Anyone can send this, so a stranger's words never reach the admin, and only staff's report changes the status.
  api.on('POST plugin/report', ({ viewer, input }) => {
    const { monitor } = requireActive(input.plugin_slug_name);
    const message = [BROWSER_FAILURES[input.failure], isStaff(viewer) && input.detail].filter(Boolean).join(' ');
    if (isStaff(viewer)) monitor.failInterface(message);
    else if (monitor.lastError === '') monitor.fail(message);
  });

  api.on('GET user/plugin/configs', ({ language }) =>
    host
      .active()
      .filter(({ plugin }) => plugin.manifest.user_settings)
      .map(({ plugin }) => ({ name: translateFor(plugin, language, plugin.manifest.name), slug_name: plugin.slug })),
  );
  api.on('GET user/plugin/config', async ({ viewer, input, language }) => {
    const state = requireActive(input.plugin_slug_name);
    const { plugin } = state;
    const fields = fieldsOf(
      plugin,
      plugin.manifest.user_settings,
      await readSettings(site.db, state, viewer.id),
      language,
    );
    return {
      name: translateFor(plugin, language, plugin.manifest.name),
      slug_name: plugin.slug,
      config_fields: presentLists(fields, input.lists_as_arrays),
    };
  });
  api.on('PUT user/plugin/config', ({ viewer, input }) => {
    const { plugin } = requireActive(input.plugin_slug_name);
    return saveSettings(site, plugin, withGroupsParsed(plugin.manifest.user_settings, input.config_fields), viewer.id);
  });

  api.on('GET editor/tools', async ({ viewer, language }) => {
    const tools = await host.hooks.editorTools.promise([], viewer.id);
    return tools.map(({ plugin, tool }) => ({
      ...tool,
      label: translateFor(plugin, language, tool.label),
      slug_name: plugin.slug,
    }));
  });

  api.on('GET search/desc', ({ language }) => {
    const provider = ofType('search')
      .map(({ plugin }) => plugin)
      .find(({ manifest }) => !manifest.bundled?.standby && !searchesByMeaning(manifest));
    return {
      name: provider ? translateFor(provider, language, provider.manifest.name) : '',
      icon: '',
      link: provider?.manifest.link ?? '',
    };
  });
  api.on('GET captcha/config', () => {
    const [provider] = ofType('captcha');
    return { slug_name: provider?.plugin.slug ?? '', config: provider ? publicOf(provider) : null };
  });
  api.on('GET render/config', () => {
    const theme = ofType('render')
      .map((state) => publicOf(state).select_theme)
      .find((value) => typeof value === 'string');
    return theme === undefined ? null : { select_theme: theme };
  });
  api.on('GET embed/config', () => []);
}
