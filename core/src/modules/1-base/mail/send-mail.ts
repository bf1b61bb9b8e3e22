import { ServiceError } from '@askloom/sdk/contract';
import { messageOf } from '../../../kernel/errors';
import type { Site } from '../site';
import { compose, type Mail } from './compose';
import { connectionTo, JOB_TIMEOUTS, TEST_TIMEOUTS, type Timeouts } from './connection';
import { cutOffOf } from './cut-off';
import { recordBounce } from './failures';
import { keptToken, newToken } from './oauth';
import { adviceForMail, isBounce, type SmtpError } from './refusals';

type Login = { user: string; pass: string } | { type: 'OAuth2'; user: string; accessToken: string };

export function canSendMail(site: Site): boolean {
  return site.settings.current.smtp.smtp_host !== '';
}

/** Resolves when the mail server has taken the mail, and else rejects with what it said. */
async function submitMail(site: Site, to: string, mail: Mail, timeouts: Timeouts): Promise<void> {
  const { smtp, general } = site.settings.current;
  // Loaded with the first mail, since it takes megabytes.
  const { createTransport } = await import('nodemailer');
  const submit = async (auth?: Login): Promise<void> => {
    await createTransport({ ...connectionTo(smtp, site.config.verifiesSmtpTls, timeouts), auth }).sendMail({
      signal: cutOffOf(site),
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
  };

  const { smtp_username: user, auth_method: method } = smtp;
  if (!smtp.smtp_authentication) return submit();
  if (method === 'password') return submit({ user, pass: smtp.smtp_password });

  const kept = keptToken(site, smtp);
  try {
    if (kept) return await submit({ type: 'OAuth2', user, accessToken: kept });
  } catch (error) {
    // A token can be revoked before its time.
    if ((error as SmtpError).code !== 'EAUTH') throw error;
  }
  return submit({ type: 'OAuth2', user, accessToken: await newToken(site, smtp, method) });
}

/** For an admin who is waiting, and wants the server's own error. */
export function sendTestMail(site: Site, to: string, mail: Mail): Promise<void> {
  return submitMail(site, to, mail, TEST_TIMEOUTS);
}

/**
 * For the jobs of a queue whose name ends in `-mail`. A mail that bounces is recorded and dropped. After any
 * other final refusal, such as of the password, the job is not retried until the admin saves the settings.
 */
export async function sendMail(site: Site, to: string, mail: Mail): Promise<void> {
  try {
    await submitMail(site, to, mail, JOB_TIMEOUTS);
  } catch (error) {
    const failure = error as SmtpError;
    if (!isBounce(failure)) throw new ServiceError(messageOf(failure), adviceForMail(failure));
    await recordBounce(site, to, mail.subject, failure.response ?? '');
  }
}
