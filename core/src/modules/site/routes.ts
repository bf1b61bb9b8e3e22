import { listRemotes } from '../../host';
import type { Api } from '../../kernel/http';
import type { Site } from './site';

export function setUpSite({ languages, plugins }: Site, api: Api): void {
  api.on('GET language/options', () => languages.options());

  api.on('GET language/config', ({ language }) => languages.bundle(language));

  api.on('GET plugin/status', () =>
    plugins.states().map(({ plugin, enabled }) => ({ slug_name: plugin.slug, enabled })),
  );

  api.on('GET plugin/remotes', () => listRemotes(plugins));
}
