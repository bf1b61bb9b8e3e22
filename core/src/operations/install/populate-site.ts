import type { SiteInput } from '@askloom/sdk/contract';
import { invalid, Refusal } from '../../kernel/errors';
import { normalizeSiteUrl } from '../../kernel/http';
import { hasSettings, type Site } from '../../modules/1-base/site';
import { createAccount, hashNewPassword, namesFor } from '../../modules/2-members/accounts';
import { domainsOf } from '../../modules/7-web/admin';
import { prepareSamples } from './samples';

/** Gives an empty site its settings, its first admin and its sample content, all or nothing. */
export async function populateSite(site: Site, input: SiteInput): Promise<void> {
  if (!site.languages.has(input.lang)) throw invalid('lang', 'validation.language');
  const names = namesFor(input.name, { anyScript: true, forStaff: true });
  const domains = input.allow_email_domains && domainsOf(input.allow_email_domains);

  const passwordHash = await hashNewPassword(site, input.password, 'password');
  const postSamples = await prepareSamples(site, site.languages.translator(input.lang));

  await site.db.write(async (tx) => {
    await tx.lockName('installation');
    if (await hasSettings(tx)) return;

    const { settings } = site;
    await settings.save(tx, 'general', {
      name: input.site_name.trim(),
      site_url: normalizeSiteUrl(input.site_url),
      contact_email: input.contact_email.trim(),
    });
    await settings.save(tx, 'interface', { language: input.lang, detect_language: true });
    await settings.save(tx, 'login', {
      ...input,
      allow_email_domains: domains,
      allow_any_script_names: !input.lang.startsWith('en'),
    });
    await settings.save(tx, 'privileges', { level: input.privilege_level });

    const details = { ...names, email: input.email, passwordHash };
    const admin = await createAccount(site, tx, { ...details, verified: true, role: 'admin' });
    if (!admin) throw new Refusal('error.email.duplicate', { field: 'email' });
    await postSamples(tx, admin.id);
  });
}
