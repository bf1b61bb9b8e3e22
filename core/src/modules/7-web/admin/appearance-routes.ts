import { FORMATS } from '@askloom/sdk/contract';
import { isTimeZone } from '../../../kernel/clock';
import { invalid } from '../../../kernel/errors';
import type { Api, Member } from '../../../kernel/http';
import { changeSettings } from '../../1-base/audit';
import { DEFAULT_COLOUR, type SettingGroups, type Site } from '../../1-base/site';
import { interfaceSettings, legalText, themeSettings } from '../site-info';

const THEME = 'default';

function zoneOf(typed: string): string {
  const timeZone = typed.trim();
  if (!isTimeZone(timeZone)) throw invalid('time_zone', 'validation.time_zone');
  return timeZone;
}

/** Takes `#03F` and `0033ff` alike. */
function colourOf(typed: string): string {
  const digits = /^#?([\da-f]{3}|[\da-f]{6})$/.exec(typed.trim().toLowerCase())?.[1];
  if (!digits) throw invalid('primary_color', 'validation.colour');
  return `#${digits.length === 3 ? digits.replace(/./g, '$&$&') : digits}`;
}

export function appearanceRoutes(site: Site, api: Api): void {
  const { settings, languages } = site;
  const save = <Name extends keyof SettingGroups>(
    { id }: Member,
    name: Name,
    changes: Partial<SettingGroups[Name]>,
  ): Promise<void> => site.db.write((tx) => changeSettings(site, tx, id, name, changes));

  api.on('GET admin/language/options', () => languages.options());
  api.on('GET admin/siteinfo/interface', () => interfaceSettings(site));
  api.on(
    'PUT admin/siteinfo/interface',
    ({ viewer, input: { language, detect_language, time_zone: zone, default_avatar } }) => {
      if (language && !languages.has(language)) throw invalid('language', 'validation.language');
      return site.db.write(async (tx) => {
        await changeSettings(site, tx, viewer.id, 'interface', {
          language,
          detect_language,
          time_zone: zone && zoneOf(zone),
        });
        await changeSettings(site, tx, viewer.id, 'users', { default_avatar });
      });
    },
  );

  api.on('GET admin/siteinfo/branding', () => settings.current.branding);
  api.on('PUT admin/siteinfo/branding', ({ viewer, input }) => {
    const changes: Partial<SettingGroups['branding']> = {};
    for (const field of Object.keys(settings.current.branding) as (keyof typeof changes)[]) {
      changes[field] = input[field]?.trim();
      if (changes[field] && !FORMATS.link(changes[field])) throw invalid(field, 'validation.format.uri');
    }
    return save(viewer, 'branding', changes);
  });

  api.on('GET admin/theme/options', ({ t }) => themeSettings(site, t).theme_options);
  api.on('GET admin/siteinfo/theme', ({ t }) => themeSettings(site, t));
  api.on(
    'PUT admin/siteinfo/theme',
    ({ viewer, input: { theme = THEME, color_scheme: scheme, theme_config: looks } }) => {
      if (theme !== THEME) throw invalid('theme', 'validation.theme');
      const { navbar_style: style = 'colored', primary_color: colour = '' } = {
        ...settings.current.theme.theme_config[THEME],
        ...looks?.[THEME],
      };
      const look = { navbar_style: style, primary_color: colourOf(colour || DEFAULT_COLOUR) };
      return save(viewer, 'theme', {
        color_scheme: scheme === '' ? 'system' : scheme,
        theme_config: { [THEME]: look },
      });
    },
  );

  api.on('GET admin/siteinfo/custom-css-html', () => settings.current.custom);
  api.on('PUT admin/siteinfo/custom-css-html', ({ viewer, input }) => save(viewer, 'custom', input));

  api.on('GET admin/siteinfo/legal', async (caller) => ({
    ...(await legalText(site, caller, 'tos')),
    ...(await legalText(site, caller, 'privacy')),
  }));
  api.on('PUT admin/siteinfo/legal', ({ viewer, input }) =>
    save(viewer, 'legal', {
      tos: input.terms_of_service_original_text?.trim(),
      privacy: input.privacy_policy_original_text?.trim(),
    }),
  );

  api.on('GET admin/setting/maintenance', () => settings.current.maintenance);
  api.on('PUT admin/setting/maintenance', ({ viewer, input }) => save(viewer, 'maintenance', input));
}
