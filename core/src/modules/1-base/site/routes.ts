import type { Api } from '../../../kernel/http';
import { maintenanceRules } from './maintenance';
import type { Site } from './site';

export function setUpSite(site: Site, api: Api): void {
  const { languages } = site;
  api.intercept(maintenanceRules(site));
  api.on('GET language/options', () => [{ label: 'Default', value: 'Default', progress: 100 }, ...languages.options()]);

  api.on('GET language/config', ({ language }) => languages.bundle(language));
}
