import { Refusal } from '../../../kernel/errors';
import { defineQueue } from '../../../kernel/jobs';
import { canSendMail, mailTranslator, sendMail } from '../../1-base/mail';
import type { Site } from '../../1-base/site';
import { ensureKnowsPassword } from './change-password';
import { queueCodeMail, redeemCode } from './codes';
import { markVerified } from './create-account';
import { emailKey, users } from './model';
import { ensureAllowedDomain } from './policy';
import { findUser, findUserByEmail } from './queries';
import { type Login, startSession } from './sessions';

interface AddressNotice {
  to: string;
  address: string;
  language: string | null;
}

/** Tells the old address, whose owner may not be who made the change. */
export const ADDRESS_NOTICE_MAIL = defineQueue<AddressNotice>('farewell-mail');

export async function sendAddressNotice(
  site: Site,
  { to, address, language: preferred }: AddressNotice,
): Promise<void> {
  const contact = site.settings.current.general.contact_email;
  const { say, language } = mailTranslator(site, 'farewell', preferred, { address, contact });
  await sendMail(site, to, { language, subject: say('subject'), paragraphs: [say('body'), say('ignore')] });
}

/** Someone who mistyped their address at sign-up corrects it without a password. */
export async function requestAddressChange(
  site: Site,
  userId: number,
  email: string,
  password?: string,
): Promise<void> {
  const user = await findUser(site.db, userId);
  if (user.status === 'suspended') throw new Refusal('error.user.suspended');
  if (user.verified) await ensureKnowsPassword(user, password, 'pass');
  ensureAllowedDomain(site, email, 'e_mail');
  if (await findUserByEmail(site.db, email)) throw new Refusal('error.email.duplicate', { field: 'e_mail' });
  if (!canSendMail(site)) throw new Refusal('error.email.not_configured');
  await site.db.write((tx) => queueCodeMail(site, tx, userId, 'address', { address: email.trim() }));
}

export function confirmAddress(site: Site, code: string): Promise<Login> {
  return site.db.write(async (tx) => {
    const { userId, address = '' } = await redeemCode(site, tx, code, 'address');
    const { email, verified, language } = await findUser(tx, userId);
    await tx.lockName(`address ${emailKey(address)}`);
    if (await findUserByEmail(tx, address)) throw new Refusal('error.email.duplicate');

    await tx.update(users, { id: userId }, { email: address, emailKey: emailKey(address) });
    await markVerified(site, tx, userId);
    if (email && verified && canSendMail(site))
      await site.jobs.enqueue(tx, ADDRESS_NOTICE_MAIL, { to: email, address, language });
    return startSession(site, tx, userId);
  });
}
