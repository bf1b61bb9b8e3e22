import { DAY, HOUR } from '../../../kernel/clock';
import type { Reader, Tx } from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import { defineQueue } from '../../../kernel/jobs';
import { digest, newSecret } from '../../../kernel/secrets';
import { canSendMail, mailTranslator, sendMail } from '../../1-base/mail';
import { addressOf, type Site } from '../../1-base/site';
import { type Code, codes, type Purpose, users } from './model';

const PURPOSES: Record<Purpose, { page: string; lifetimeMs: number }> = {
  activation: { page: '/users/account-activation', lifetimeMs: DAY },
  binding: { page: '/users/account-activation', lifetimeMs: HOUR },
  reset: { page: '/users/password-reset', lifetimeMs: HOUR },
  welcome: { page: '/users/password-reset', lifetimeMs: 7 * DAY },
  address: { page: '/users/confirm-new-email', lifetimeMs: HOUR },
};

/** What using a code will do. All of it is at hand for the mail's wording too. */
interface Payload {
  /** The address to switch to, which is then where the mail goes. */
  address?: string;
  /** The outside login to link. */
  provider?: string;
  externalId?: string;
  label?: string;
}

export const CODE_MAIL = defineQueue<{ codeId: number }>('code-mail');

const payloadOf = ({ payload }: { payload: string | null }): Payload => JSON.parse(payload ?? '{}') as Payload;

function mint(site: Site, purpose: Purpose): { link: string; secretHash: string; expiresAt: number } {
  const { page, lifetimeMs } = PURPOSES[purpose];
  const secret = newSecret();
  return {
    link: addressOf(site, `${page}?code=${secret}`),
    secretHash: digest(secret),
    expiresAt: site.clock() + lifetimeMs,
  };
}

/** Ends the account's earlier code for the same purpose. */
export async function issueCode(
  site: Site,
  tx: Tx,
  userId: number,
  purpose: Purpose,
  payload?: Payload,
): Promise<{ id: number; link: string }> {
  const { link, ...secret } = mint(site, purpose);
  await tx.lock(users, { id: userId });
  await tx.delete(codes, { userId, purpose });
  const { id } = await tx.insert(codes, {
    userId,
    purpose,
    payload: payload ? JSON.stringify(payload) : null,
    ...secret,
  });
  return { id, link };
}

/** Without a mail server this does nothing, so a link that an admin has handed out keeps working. */
export async function queueCodeMail(
  site: Site,
  tx: Tx,
  userId: number,
  purpose: Purpose,
  payload?: Payload,
): Promise<void> {
  if (!canSendMail(site)) return;
  const { id } = await issueCode(site, tx, userId, purpose, payload);
  await site.jobs.enqueue(tx, CODE_MAIL, { codeId: id });
}

/** The secret is made only now, so that it never lies in the job's row. */
export async function sendCodeMail(site: Site, codeId: number): Promise<void> {
  const code = await site.db.find(codes, { id: codeId });
  const user = code && (await site.db.find(users, { id: code.userId }));
  const payload = code && payloadOf(code);
  const to = payload?.address ?? user?.email;
  if (!code || !user || !to) return;

  const { link, ...secret } = mint(site, code.purpose);
  await site.db.write((tx) => tx.update(codes, { id: codeId }, secret));

  const { say, language } = mailTranslator(site, code.purpose, user.language, { ...payload, username: user.username });
  await sendMail(site, to, {
    language,
    subject: say('subject'),
    paragraphs: [say('body')],
    action: { label: say('action'), url: link },
    footnote: say('ignore'),
  });
}

function ensureAlive(site: Site, code: Code | undefined, purposes: Purpose[]): asserts code {
  if (!code || !purposes.includes(code.purpose) || code.expiresAt <= site.clock())
    throw new Refusal('error.email.verify_url_expired');
}

/** Refuses a code that could not be redeemed, and leaves a good one as it is. */
export async function checkCode(site: Site, db: Reader, secret: string, ...purposes: Purpose[]): Promise<void> {
  ensureAlive(site, await db.find(codes, { secretHash: digest(secret.trim()) }), purposes);
}

/** Uses a code up, and says whose it was. */
export async function redeemCode(
  site: Site,
  tx: Tx,
  secret: string,
  ...purposes: Purpose[]
): Promise<Payload & { userId: number }> {
  const code = await tx.lock(codes, { secretHash: digest(secret.trim()) });
  ensureAlive(site, code, purposes);
  await tx.delete(codes, { id: code.id });
  return { ...payloadOf(code), userId: code.userId };
}
