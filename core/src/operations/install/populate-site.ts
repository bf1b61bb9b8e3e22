import type { SiteInput } from '@askloom/sdk/contract';
import { invalid, Refusal } from '../../kernel/errors';
import { normalizeSiteUrl } from '../../kernel/http';
import { hasSettings, type Site } from '../../modules/1-base/site';
import { createAccount, hashPassword, usernameFor } from '../../modules/2-members/accounts';
import { prepareSamples } from './samples';

/** Gives an empty site its settings, its first admin and its sample content, all or nothing. */
export async function populateSite(site: Site, input: SiteInput): Promise<void> {
  if (!site.languages.has(input.lang)) throw invalid('lang', 'validation.language');
  const username = usernameFor(input.name, { forStaff: true });
  if (!username) throw new Refusal('error.user.username_invalid', { field: 'name' });

  const passwordHash = await hashPassword(input.password);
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
    await settings.save(tx, 'interface', { language: input.lang });
    await settings.save(tx, 'login', { login_required: input.login_required });
    await settings.save(tx, 'privileges', { level: input.privilege_level });

    const details = { username, displayName: input.name, email: input.email, passwordHash };
    const admin = await createAccount(site, tx, { ...details, verified: true, role: 'admin' });
    if (!admin) throw new Refusal('error.email.duplicate', { field: 'email' });
    await postSamples(tx, admin.id);
  });
}
