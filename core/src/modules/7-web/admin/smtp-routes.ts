import { FORMATS } from '@askloom/sdk/contract';
import { invalid, messageOf, Refusal } from '../../../kernel/errors';
import type { Api } from '../../../kernel/http';
import { changeSettings } from '../../1-base/audit';
import { canSendMail, mailTranslator, sendMail } from '../../1-base/mail';
import type { Site } from '../../1-base/site';

const MASK = '********';

/** Goes out at once, not from a job, so that the admin sees the mail server's own error. */
async function sendTest(site: Site, recipient: string, preferred: string): Promise<void> {
  const field = 'test_email_recipient';
  if (!canSendMail(site)) throw new Refusal('error.email.not_configured', { field });
  const { say, language } = mailTranslator(site, 'test', preferred);
  try {
    await sendMail(site, recipient, { language, subject: say('subject'), paragraphs: [say('body')] });
  } catch (error) {
    throw new Refusal('error.email.send_failed', { field, values: { error: messageOf(error) } });
  }
}

export function smtpRoutes(site: Site, api: Api): void {
  api.on('GET admin/setting/smtp', () => {
    const { smtp } = site.settings.current;
    return { ...smtp, smtp_password: smtp.smtp_password && MASK };
  });

  api.on('PUT admin/setting/smtp', async ({ viewer, input, language }) => {
    for (const field of ['from_email', 'test_email_recipient'] as const) {
      if (input[field]?.trim() && !FORMATS.email(input[field])) throw invalid(field, 'validation.format.email');
    }
    if (input.from_name && FORMATS.email(input.from_name)) throw invalid('from_name', 'validation.name_not_address');

    const tidied = {
      from_email: input.from_email?.trim(),
      smtp_host: input.smtp_host?.trim(),
      smtp_password: /^\*+$/.test(input.smtp_password ?? '') ? undefined : input.smtp_password,
    };
    await site.db.write((tx) => changeSettings(site, tx, viewer.id, 'smtp', { ...input, ...tidied }));

    const recipient = input.test_email_recipient?.trim();
    if (recipient) await sendTest(site, recipient, language);
  });
}
