import { DAY, HOUR } from '../../kernel/clock';
import type { Tx } from '../../kernel/database';
import { Refusal } from '../../kernel/errors';
import { defineQueue } from '../../kernel/jobs';
import { digest, newSecret } from '../../kernel/secrets';
import { canSendMail, sendMail } from '../mail';
import { addressOf, type Site } from '../site';
import { codes, users, type Purpose } from './model';

const PURPOSES: Record<Purpose, { page: string; lifetimeMs: number }> = {
  activation: { page: '/users/account-activation', lifetimeMs: DAY },
  reset: { page: '/users/password-reset', lifetimeMs: HOUR },
};

export const CODE_MAIL = defineQueue<{ codeId: number }>('code-mail');

function mint(site: Site, purpose: Purpose): { link: string; secretHash: string; expiresAt: number } {
  const { page, lifetimeMs } = PURPOSES[purpose];
  const secret = newSecret();
  return {
    link: addressOf(site, `${page}?code=${secret}`),
    secretHash: digest(secret),
    expiresAt: site.clock() + lifetimeMs,
  };
}

/** Ends the account's earlier code, whatever that was for. */
export async function issueCode(
  site: Site,
  tx: Tx,
  userId: number,
  purpose: Purpose,
): Promise<{ id: number; link: string }> {
  const { link, ...secret } = mint(site, purpose);
  await tx.lock(users, { id: userId });
  await tx.delete(codes, { userId });
  const { id } = await tx.insert(codes, { userId, purpose, ...secret });
  return { id, link };
}

/** Without a mail server this does nothing, so a link that an admin has handed out keeps working. */
export async function queueCodeMail(site: Site, tx: Tx, userId: number, purpose: Purpose): Promise<void> {
  if (!canSendMail(site)) return;
  const { id } = await issueCode(site, tx, userId, purpose);
  await site.jobs.enqueue(tx, CODE_MAIL, { codeId: id });
}

/** The secret is made only now, so that it never lies in the job's row. */
export async function sendCodeMail(site: Site, codeId: number): Promise<void> {
  const code = await site.db.find(codes, { id: codeId });
  const user = code && (await site.db.find(users, { id: code.userId }));
  if (!code || !user?.email) return;

  const { link, ...secret } = mint(site, code.purpose);
  await site.db.write((tx) => tx.update(codes, { id: codeId }, secret));

  const { general, interface: locale } = site.settings.current;
  const t = site.languages.translator(locale.language);
  const say = (part: string): string => t(`mail.${code.purpose}.${part}`, { site: general.name });
  await sendMail(site, user.email, {
    subject: say('subject'),
    paragraphs: [say('body'), say('ignore')],
    action: { label: say('action'), url: link },
  });
}

/** Uses a code up, and says whose it was. */
export async function redeemCode(site: Site, tx: Tx, secret: string, purpose: Purpose): Promise<number> {
  const code = await tx.lock(codes, { secretHash: digest(secret.trim()), purpose });
  if (!code || code.expiresAt <= site.clock()) throw new Refusal('error.email.verify_url_expired');
  await tx.delete(codes, { id: code.id });
  return code.userId;
}
