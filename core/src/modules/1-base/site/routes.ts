import type { Api } from '../../../kernel/http';
import { ensureOffered, languageCookie, NO_CHOICE } from './language';
import { maintenanceRules } from './maintenance';
import type { Site } from './site';

export function setUpSite(site: Site, api: Api): void {
  const { languages } = site;
  api.intercept(maintenanceRules(site));
  api.on('GET language/options', () => [{ label: 'Default', value: NO_CHOICE, progress: 100 }, ...languages.options()]);

  api.on('GET language/config', ({ language }) => languages.bundle(language));
  api.on('PUT language', ({ input: { language }, setCookie }) => {
    ensureOffered(site, language);
    setCookie?.(languageCookie(site, language));
  });
}
