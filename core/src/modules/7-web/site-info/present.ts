import type { LegalTexts, SeoSettings, SiteInfo, WriteSettings } from '@askloom/sdk/contract';
import type { Caller } from '../../../kernel/http';
import type { Translate } from '../../../kernel/languages';
import { robotsText, type Site, siteLanguage } from '../../1-base/site';
import { renderOnce } from '../../3-content/posts';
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

/** Those that anyone may know, even of a private site. */
export function generalSettings({ settings: { current }, config }: Site): SiteInfo['general'] {
  const { name, short_description, description, site_url, contact_email, check_update } = current.general;
  return {
    name,
    short_description,
    description,
    site_url,
    contact_email,
    // Without a feed nothing is checked, and a client should not report that the check has failed.
    check_update: check_update && Boolean(config.releaseFeed),
    permalink: current.seo.permalink,
  };
}

export function interfaceSettings(site: Site): SiteInfo['interface'] {
  const { current } = site.settings;
  return { ...current.interface, language: siteLanguage(site), default_avatar: current.users.default_avatar };
}

export function themeSettings({ settings }: Site, t: Translate): SiteInfo['theme'] {
  return { ...settings.current.theme, theme_options: [{ label: t('theme.default'), value: 'default' }] };
}

const LEGAL_NAMES = { tos: 'terms_of_service', privacy: 'privacy_policy' };

export async function legalText(site: Site, caller: Caller, kind: keyof typeof LEGAL_NAMES): Promise<LegalTexts> {
  const markdown = site.settings.current.legal[kind];
  const html = markdown && (await renderOnce(site, caller, markdown));
  return { [`${LEGAL_NAMES[kind]}_original_text`]: markdown, [`${LEGAL_NAMES[kind]}_parsed_text`]: html };
}
