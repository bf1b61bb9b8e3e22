import type { LegalTexts, SeoSettings, SiteInfo, WriteSettings } from '@askloom/sdk/contract';
import { type Api, isActivated } from '../../../kernel/http';
import type { Translate } from '../../../kernel/languages';
import { canSendMail } from '../../1-base/mail';
import { robotsText, type Site } from '../../1-base/site';
import { presentAgent } from '../../2-members/logins';
import { renderBody } from '../../3-content/posts';
import { listMarkedTags, presentTag } from '../../3-content/tags';

export async function writeSettings(site: Site): Promise<WriteSettings> {
  const marked = await listMarkedTags(site.db);
  const listed = (mark: 'recommended' | 'reserved'): WriteSettings['reserved_tags'] =>
    marked.filter((tag) => tag[mark]).map((tag) => presentTag(site, tag));
  return { ...site.settings.current.write, recommend_tags: listed('recommended'), reserved_tags: listed('reserved') };
}

export function seoSettings({ settings: { current } }: Site): SeoSettings {
  return { ...current.seo, robots: current.seo.robots || robotsText(current.general.site_url) };
}

export function themeSettings({ settings }: Site, t: Translate): SiteInfo['theme'] {
  return { ...settings.current.theme, theme_options: [{ label: t('theme.default'), value: 'default' }] };
}

const LEGAL_NAMES = { tos: 'terms_of_service', privacy: 'privacy_policy' };

/** Seldom read, so it is rendered when it is. */
export async function legalText(site: Site, kind: keyof typeof LEGAL_NAMES): Promise<LegalTexts> {
  const markdown = site.settings.current.legal[kind];
  const html = markdown && (await renderBody(site, markdown)).html;
  return { [`${LEGAL_NAMES[kind]}_original_text`]: markdown, [`${LEGAL_NAMES[kind]}_parsed_text`]: html };
}

export function setUpSiteInfo(site: Site, api: Api): void {
  api.on('GET siteinfo/legal', ({ input: { info_type: kind } }) =>
    site.settings.current.legal[kind] ? legalText(site, kind) : {},
  );

  api.on('GET siteinfo', async ({ viewer, t }) => {
    const settings = site.settings.current;
    const isShutOut = settings.login.login_required && !isActivated(viewer);
    return {
      general: settings.general,
      interface: { ...settings.interface, default_avatar: settings.users.default_avatar },
      branding: settings.branding,
      login: settings.login,
      theme: themeSettings(site, t),
      custom_css_html: settings.custom,
      legal_pages: (['tos', 'privacy'] as const).filter((kind) => settings.legal[kind]),
      maintenance: settings.maintenance.enabled,
      site_seo: seoSettings(site),
      site_users: settings.users,
      site_write: isShutOut ? { ...settings.write, recommend_tags: [], reserved_tags: [] } : await writeSettings(site),
      user_center: presentAgent(site),
      can_send_mail: canSendMail(site),
      version: site.release.version,
      revision: '',
    };
  });
}
