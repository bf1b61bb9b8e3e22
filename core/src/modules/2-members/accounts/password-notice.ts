// Tells an account's owner what has become of its password, since they may not be who did it.
import type { Tx } from '../../../kernel/database';
import { defineQueue } from '../../../kernel/jobs';
import { canSendMail, mailTranslator, sendMail } from '../../1-base/mail';
import type { Site } from '../../1-base/site';
import { users } from './model';

interface PasswordNotice {
  userId: number;
  kind: 'password' | 'password_removed';
  endedTokens?: boolean;
}

export const PASSWORD_NOTICE_MAIL = defineQueue<PasswordNotice>('password-mail');

export async function queuePasswordNotice(site: Site, tx: Tx, notice: PasswordNotice): Promise<void> {
  if (canSendMail(site)) await site.jobs.enqueue(tx, PASSWORD_NOTICE_MAIL, notice);
}

export async function sendPasswordNotice(site: Site, { userId, kind, endedTokens }: PasswordNotice): Promise<void> {
  const user = await site.db.find(users, { id: userId, verified: true });
  if (!user?.email) return;
  const contact = site.settings.current.general.contact_email;
  const { say, language } = mailTranslator(site, kind, user.language, { contact });
  const paragraphs = [say('body'), ...(endedTokens ? [say('tokens')] : []), say('ignore')];
  await sendMail(site, user.email, { language, subject: say('subject'), paragraphs });
}
