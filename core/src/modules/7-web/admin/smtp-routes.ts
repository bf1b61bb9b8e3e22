import { FORMATS, type Input, type SmtpSettings } from '@askloom/sdk/contract';
import { unixSeconds } from '../../../kernel/clock';
import { sql } from '../../../kernel/database';
import { invalid, messageOf, Refusal } from '../../../kernel/errors';
import { type Api, pageRange } from '../../../kernel/http';
import { changeSettings } from '../../1-base/audit';
import {
  bounces,
  canSendMail,
  mailTranslator,
  missingForOAuth,
  retryUnsentMail,
  sendTestMail,
  unsentMail,
} from '../../1-base/mail';
import type { Site } from '../../1-base/site';

const MASK = '********';
const SECRETS = ['smtp_password', 'oauth_client_secret', 'oauth_refresh_token'] as const;
const TRIMMED = [
  'from_email',
  'smtp_host',
  'oauth_tenant',
  'oauth_client_id',
  'oauth_client_secret',
  'oauth_refresh_token',
  'oauth_token_url',
] as const;

/** Goes out at once, not from a job, so that the admin sees the mail server's own error. */
async function sendTest(site: Site, recipient: string, preferred: string): Promise<void> {
  const field = 'test_email_recipient';
  if (!canSendMail(site)) throw new Refusal('error.email.not_configured', { field });
  const { say, language } = mailTranslator(site, 'test', preferred);
  try {
    await sendTestMail(site, recipient, { language, subject: say('subject'), paragraphs: [say('body')] });
  } catch (error) {
    throw new Refusal('error.email.send_failed', { field, values: { error: messageOf(error) } });
  }
}

function changesIn(input: Input<'PUT admin/setting/smtp'>): Partial<SmtpSettings> {
  for (const field of ['from_email', 'test_email_recipient'] as const) {
    if (input[field]?.trim() && !FORMATS.email(input[field])) throw invalid(field, 'validation.format.email');
  }
  if (input.from_name && FORMATS.email(input.from_name)) throw invalid('from_name', 'validation.name_not_address');

  const changes = { ...input };
  for (const field of TRIMMED) changes[field] = changes[field]?.trim();
  for (const field of SECRETS) if (/^\*+$/.test(changes[field] ?? '')) delete changes[field];
  const url = changes.oauth_token_url;
  if (url && !(/^https?:\/\//.test(url) && URL.canParse(url)))
    throw invalid('oauth_token_url', 'validation.format.uri');
  return changes;
}

export function smtpRoutes(site: Site, api: Api): void {
  api.on('GET admin/setting/smtp', () => {
    const smtp = { ...site.settings.current.smtp };
    for (const field of SECRETS) smtp[field] &&= MASK;
    return smtp;
  });

  api.on('PUT admin/setting/smtp', async ({ viewer, input, language }) => {
    const changes = changesIn(input);
    await site.db.write(async (tx) => {
      await changeSettings(site, tx, viewer.id, 'smtp', changes);
      const problems = missingForOAuth((await site.settings.read(tx)).smtp).map((field) => ({
        field,
        key: 'validation.required',
      }));
      if (problems.length > 0) throw new Refusal('base.request_format_error', { problems });
    });
    // Only once this node has the new settings, or the mail would meet the same refusal.
    if (canSendMail(site)) await site.db.write((tx) => retryUnsentMail(site, tx));

    const recipient = input.test_email_recipient?.trim();
    if (recipient) await sendTest(site, recipient, language);
  });

  api.on('GET admin/mail/failures', async ({ input }) => {
    const { count, rows } = await site.db.page(bounces, sql`true`, sql`last_at DESC, address`, pageRange(input));
    const list = rows.map(({ lastAt, ...bounce }) => ({ ...bounce, last_at: unixSeconds(lastAt) }));
    return { count, list, unsent: await unsentMail(site) };
  });
}
