import type { Api } from '../../kernel/http';
import type { Site } from './site';

export function setUpSite({ languages }: Site, api: Api): void {
  api.on('GET language/options', () => [{ label: 'Default', value: 'Default', progress: 100 }, ...languages.options()]);

  api.on('GET language/config', ({ language }) => languages.bundle(language));
}
