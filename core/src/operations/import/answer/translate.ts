// Settings whose values mean something else in Apache Answer.
import { readDomains, type SettingGroups } from '../../../modules/1-base/site';

const ENTITIES: Record<string, string> = {
  '&amp;': '&',
  '&lt;': '<',
  '&gt;': '>',
  '&#34;': '"',
  '&quot;': '"',
  '&#39;': "'",
};

const SMTPS_PORT = 465;

/** Answer stores the site's name and descriptions as HTML. */
export const unescaped = (html: string): string => html.replace(/&[#\w]+;/g, (entity) => ENTITIES[entity] ?? entity);

/** Where Answer names no encryption, it uses SSL on port 465, and elsewhere STARTTLS if the server offers it. */
export function encryptionFor(port: unknown, password: string, notes: string[]): SettingGroups['smtp']['encryption'] {
  if (port === SMTPS_PORT) return 'SSL';
  // With no password to protect, this is often a relay on the same machine, which has no STARTTLS.
  if (!password) return '';
  notes.push(
    'Answer used STARTTLS if the mail server offered it. Here it is required, so that the password is never sent in clear. Send a test mail under Admin > SMTP.',
  );
  return 'TLS';
}

/** Answer allows any address that ends in an entry, and this site compares whole domains. */
export function domainRulesFor(suffixes: string[], notes: string[]): Partial<SettingGroups['login']> {
  const allowed = new Set<string>();
  const entries = suffixes.map((suffix) => suffix.trim()).filter(Boolean);
  for (const entry of entries) {
    // A single word, such as `edu`, is more likely the end of domains than a whole one.
    const { domains } = readDomains(/^[^.@\s]+$/.test(entry) ? [entry, `.${entry}`] : [entry]);
    for (const domain of domains) allowed.add(domain);
    if (domains.length === 0) notes.push(`The allowed email domain "${entry}" is not a domain, and was left out.`);
    else if (!/^[@.]/.test(entry))
      notes.push(
        `Answer allowed every address that ends in "${entry}". This site allows only those at ${domains.join(' and ')}. To allow subdomains, write *.example.org under Admin > Login.`,
      );
  }
  if (allowed.size > 0 || entries.length === 0) return { allow_email_domains: [...allowed] };
  notes.push('No allowed email domain is left, which would let anyone join, so new registrations are off.');
  return { allow_email_domains: [], allow_new_registrations: false };
}
