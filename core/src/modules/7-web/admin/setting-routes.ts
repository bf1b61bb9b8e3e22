import { FORMATS } from '@askloom/sdk/contract';
import { invalid } from '../../../kernel/errors';
import { type Api, normalizeSiteUrl } from '../../../kernel/http';
import { audit, changeSettings } from '../../1-base/audit';
import { readDomains, robotsText, type Site } from '../../1-base/site';
import { ensureWayToLogIn } from '../../2-members/accounts';
import { followAddress } from '../../3-content/site-address';
import { listMarkedTags, markTags } from '../../3-content/tags';
import { seoSettings, writeSettings } from '../site-info';

const TAG_LISTS = [
  ['reserved_tags', 'reserved'],
  ['recommend_tags', 'recommended'],
] as const;

const wordsOf = (lines: string[]): string[] =>
  lines.flatMap((line) => line.toLowerCase().split(/[\s,;]+/)).filter(Boolean);

export function domainsOf(typed: string[]): string[] {
  const {
    domains,
    unreadable: [wrong],
  } = readDomains(typed);
  if (wrong !== undefined) throw invalid('allow_email_domains', 'validation.domain', { domain: wrong });
  return domains;
}

/** Takes `pdf`, `.PDF` and `*.pdf` alike, and several to a line. */
function extensionsOf(typed: string[]): string[] {
  const extensions = wordsOf(typed).map((word) => word.replace(/^\*?\./, ''));
  const wrong = extensions.find((extension) => !/^[a-z0-9]{1,12}(\.[a-z0-9]{1,12})?$/.test(extension));
  if (wrong !== undefined)
    throw invalid('authorized_attachment_extensions', 'validation.extension', { extension: wrong });
  return [...new Set(extensions)];
}

export function settingRoutes(site: Site, api: Api): void {
  const { db, settings } = site;

  api.on('GET admin/siteinfo/general', () => settings.current.general);
  api.on('PUT admin/siteinfo/general', async ({ viewer, input }) => {
    const tidied = {
      name: input.name?.trim(),
      introduction: input.introduction?.trim(),
      contact_email: input.contact_email?.trim(),
      site_url: input.site_url && normalizeSiteUrl(input.site_url),
    };
    await db.write(async (tx) => {
      const { site_url: before } = (await settings.read(tx)).general;
      await changeSettings(site, tx, viewer.id, 'general', { ...input, ...tidied });
      if (tidied.site_url && tidied.site_url !== before) await followAddress(site, tx, before);
    });
    return settings.current.general;
  });

  api.on('GET admin/siteinfo/login', () => settings.current.login);
  api.on('PUT admin/siteinfo/login', async ({ viewer, input }) => {
    const domains = input.allow_email_domains && domainsOf(input.allow_email_domains);
    await db.write(async (tx) => {
      await changeSettings(site, tx, viewer.id, 'login', { ...input, allow_email_domains: domains });
      if (input.allow_password_login === false) await ensureWayToLogIn(site, tx);
    });
  });

  api.on('GET admin/siteinfo/users', () => settings.current.users);
  api.on('PUT admin/siteinfo/users', ({ viewer, input }) => {
    const base = input.gravatar_base_url?.trim().replace(/(?<!\/|^)$/, '/') || undefined;
    if (base && !FORMATS.link(base)) throw invalid('gravatar_base_url', 'validation.format.uri');
    return db.write((tx) => changeSettings(site, tx, viewer.id, 'users', { ...input, gravatar_base_url: base }));
  });

  api.on('GET admin/setting/limits', () => settings.current.limits);
  api.on('PUT admin/setting/limits', ({ viewer, input }) =>
    db.write((tx) => changeSettings(site, tx, viewer.id, 'limits', input)),
  );

  api.on('GET admin/siteinfo/write', () => writeSettings(site));
  api.on('PUT admin/siteinfo/write', ({ viewer, input }) =>
    db.write(async (tx) => {
      const { authorized_attachment_extensions: typed } = input;
      await changeSettings(site, tx, viewer.id, 'write', {
        ...input,
        authorized_attachment_extensions: typed && extensionsOf(typed),
      });
      for (const [field, mark] of TAG_LISTS) {
        const slugs = input[field]?.map((tag) => tag.slug_name);
        if (!slugs) continue;
        const marked = async (): Promise<string> =>
          (await listMarkedTags(tx)).flatMap((tag) => (tag[mark] ? tag.slug : [])).join(', ');
        const before = await marked();
        await markTags(tx, mark, slugs, field);
        const detail = await marked();
        if (detail !== before) await audit(site, tx, viewer.id, `tags.${mark}`, { detail });
      }
    }),
  );

  api.on('GET admin/siteinfo/seo', () => seoSettings(site));
  api.on('PUT admin/siteinfo/seo', ({ viewer, input }) => {
    // A form sends the built-in text back untouched, and it should go on following the site's address.
    const robots = input.robots === robotsText(settings.current.general.site_url) ? '' : input.robots;
    return db.write((tx) => changeSettings(site, tx, viewer.id, 'seo', { ...input, robots }));
  });
}
