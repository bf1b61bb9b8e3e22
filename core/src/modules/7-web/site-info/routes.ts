import { type Api, isActivated } from '../../../kernel/http';
import { canSendMail } from '../../1-base/mail';
import type { Site } from '../../1-base/site';
import { hasOwnGroups } from '../../2-members/groups';
import { presentAgent } from '../../2-members/logins';
import { passkeyUse } from '../../2-members/second-factors';
import { type Access, can } from '../../3-content/access';
import { renderOnce } from '../../3-content/posts';
import { hasArticles } from '../../3-content/questions';
import { loadOldSites } from '../old-addresses';
import { generalSettings, interfaceSettings, legalText, seoSettings, themeSettings, writeSettings } from './present';

export function setUpSiteInfo(site: Site, api: Api<Access>): void {
  api.on('GET siteinfo/legal', ({ input: { info_type: kind }, ...caller }) =>
    site.settings.current.legal[kind] ? legalText(site, caller, kind) : {},
  );

  api.on('GET siteinfo/introduction', async (caller) => {
    const { introduction } = site.settings.current.general;
    return { html: introduction && (await renderOnce(site, caller, introduction)) };
  });

  api.on('GET siteinfo', async ({ access, viewer, t }) => {
    const settings = site.settings.current;
    const isShutOut = settings.login.login_required && !isActivated(viewer);
    return {
      general: generalSettings(site),
      interface: interfaceSettings(site),
      branding: settings.branding,
      login: settings.login,
      theme: themeSettings(site, t),
      custom_css_html: settings.custom,
      legal_pages: (['tos', 'privacy'] as const).filter((kind) => settings.legal[kind]),
      has_introduction: settings.general.introduction !== '',
      has_spaces: [...access.spaces.all.values()].filter(({ deleted }) => !deleted).length > 1,
      has_articles: !isShutOut && (await hasArticles(site.db, access)),
      can_write_articles: can(access, 'publishArticle'),
      has_groups: await hasOwnGroups(site.db),
      has_old_addresses: (await loadOldSites(site.db)).size > 0 || undefined,
      maintenance: settings.maintenance.enabled,
      site_seo: seoSettings(site),
      site_users: settings.users,
      site_write: isShutOut ? { ...settings.write, recommend_tags: [], reserved_tags: [] } : await writeSettings(site),
      user_center: presentAgent(site),
      passkeys: passkeyUse(site),
      can_send_mail: canSendMail(site),
      version: site.release.version,
      revision: '',
    };
  });
}
