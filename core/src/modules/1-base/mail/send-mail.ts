import { createTransport } from 'nodemailer';
import { SECOND } from '../../../kernel/clock';
import type { Site } from '../site';
import { compose, type Mail } from './compose';

/** Shorter than the shell's patience, so that a test mail reports the server's silence and not its own. */
const CONNECT_TIMEOUT_MS = 4 * SECOND;
const IDLE_TIMEOUT_MS = 20 * SECOND;

export function canSendMail(site: Site): boolean {
  return site.settings.current.smtp.smtp_host !== '';
}

/** Resolves when the mail server has taken the mail. Only jobs call this, and the admin's test. */
export async function sendMail(site: Site, to: string, mail: Mail): Promise<void> {
  const { smtp, general } = site.settings.current;
  const transport = createTransport({
    host: smtp.smtp_host,
    port: smtp.smtp_port || undefined,
    secure: smtp.encryption === 'SSL',
    requireTLS: smtp.encryption === 'TLS',
    ignoreTLS: smtp.encryption === '',
    auth: smtp.smtp_authentication ? { user: smtp.smtp_username, pass: smtp.smtp_password } : undefined,
    tls: { rejectUnauthorized: site.config.verifiesSmtpTls },
    connectionTimeout: CONNECT_TIMEOUT_MS,
    greetingTimeout: CONNECT_TIMEOUT_MS,
    socketTimeout: IDLE_TIMEOUT_MS,
  });
  await transport.sendMail({
    from: { name: smtp.from_name || general.name, address: smtp.from_email || general.contact_email },
    to: { name: '', address: to },
    headers: {
      'Auto-Submitted': 'auto-generated',
      ...(mail.unsubscribe && {
        'List-Unsubscribe': `<${mail.unsubscribe.url}>`,
        'List-Unsubscribe-Post': 'List-Unsubscribe=One-Click',
      }),
    },
    ...compose(mail, { label: general.name, url: general.site_url }),
  });
}
