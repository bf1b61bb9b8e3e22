import { sql, type Tx } from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import { defineQueue } from '../../../kernel/jobs';
import { digest } from '../../../kernel/secrets';
import { canSendMail, mailTranslator, sendMail } from '../../1-base/mail';
import type { Site } from '../../1-base/site';
import { codes, type User, users } from './model';
import { hashNewPassword, isPasswordOf } from './passwords';
import { findUser } from './queries';

interface PasswordNotice {
  userId: number;
  endedTokens: boolean;
}

/** Tells the account's owner, who may not be who made the change. */
export const PASSWORD_NOTICE_MAIL = defineQueue<PasswordNotice>('password-mail');

export async function sendPasswordNotice(site: Site, { userId, endedTokens }: PasswordNotice): Promise<void> {
  const user = await site.db.find(users, { id: userId, verified: true });
  if (!user?.email) return;
  const contact = site.settings.current.general.contact_email;
  const { say, language } = mailTranslator(site, 'password', user.language, { contact });
  const paragraphs = [say('body'), ...(endedTokens ? [say('tokens')] : []), say('ignore')];
  await sendMail(site, user.email, { language, subject: say('subject'), paragraphs });
}

/** Ends every token but the one to keep, and any mailed link: whoever knew the old password may hold those. */
export async function storePassword(
  site: Site,
  tx: Tx,
  userId: number,
  passwordHash: string,
  keepToken = '',
): Promise<void> {
  await tx.update(users, { id: userId }, { passwordHash });
  await tx.query(sql`DELETE FROM sessions WHERE user_id = ${userId} AND token_hash <> ${digest(keepToken)}`);
  await tx.delete(codes, { userId });
  // A member who changes a password that they still hold keeps their scripts running.
  const tokens =
    keepToken === '' ? await tx.query(sql`DELETE FROM api_tokens WHERE user_id = ${userId} RETURNING id`) : [];
  if (canSendMail(site)) await site.jobs.enqueue(tx, PASSWORD_NOTICE_MAIL, { userId, endedTokens: tokens.length > 0 });
}

/** An account that came through a provider has no password to give. */
export async function ensureKnowsPassword(user: User, typed: string | undefined, field: string): Promise<void> {
  if (user.passwordHash !== null && !(await isPasswordOf(user, typed ?? ''))) {
    throw new Refusal('error.object.old_password_verification_failed', { field });
  }
}

export async function changePassword(
  site: Site,
  { userId, token }: { userId: number; token: string },
  old: string | undefined,
  password: string,
): Promise<void> {
  const user = await findUser(site.db, userId);
  // Someone who waits for approval may have lost their password at activation, and so is let through.
  if (user.status === 'suspended') throw new Refusal('error.user.suspended');
  if (!user.verified) throw new Refusal('error.email.need_to_be_verified');
  await ensureKnowsPassword(user, old, 'old_pass');
  if (user.passwordHash !== null && password === old) {
    throw new Refusal('error.object.new_password_same_as_previous_setting', { field: 'pass' });
  }
  const passwordHash = await hashNewPassword(site, password, 'pass');
  await site.db.write((tx) => storePassword(site, tx, userId, passwordHash, token));
}
