import type { Tx } from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import { audit } from '../../1-base/audit';
import { canSendMail } from '../../1-base/mail';
import type { Site } from '../../1-base/site';
import { queueCodeMail } from './codes';
import { markVerified } from './create-account';
import { emailKey, type User, users } from './model';
import { ensureNotBot, takesPasswords } from './policy';
import { findUserByEmail, lockUser } from './queries';

interface Assignment {
  userId: number;
  email: string;
}

const conflict = (key: string, values: Record<string, string>): Refusal =>
  new Refusal('error.user.address_conflict', { message: { key: `addresses.${key}`, values } });

/** For a member who has none. The admin vouches for it, so it counts as verified. Undefined if they have just that one. */
export async function giveAddress(
  site: Site,
  tx: Tx,
  adminId: number,
  { userId, email: typed }: Assignment,
): Promise<User | undefined> {
  const email = typed.trim();
  await tx.lockName(`address ${emailKey(email)}`);
  const user = await lockUser(tx, userId);
  ensureNotBot(user);
  if (user.emailKey === emailKey(email)) return undefined;
  if (user.emailKey !== null) throw conflict('has_address', { username: user.username });
  if (await findUserByEmail(tx, email)) throw conflict('taken', { email });

  await tx.update(users, { id: userId }, { email, emailKey: emailKey(email), addressUnproven: false });
  await markVerified(site, tx, userId);
  await audit(site, tx, adminId, 'users.address_given', { userId, label: user.username, detail: email });
  return user;
}

/** All or none. With `sendsLinks`, each who is not suspended is mailed a link to choose a password. */
export async function giveAddresses(
  site: Site,
  adminId: number,
  assignments: Assignment[],
  { sendsLinks = false },
): Promise<{ given: number; mailed: number }> {
  if (sendsLinks && !takesPasswords(site)) throw new Refusal('error.user.not_allowed_login_via_password');
  if (sendsLinks && !canSendMail(site)) throw new Refusal('error.email.not_configured');
  return site.db.write(async (tx) => {
    const outcome = { given: 0, mailed: 0 };
    for (const assignment of assignments) {
      const user = await giveAddress(site, tx, adminId, assignment);
      if (user) outcome.given += 1;
      if (!sendsLinks || user?.status !== 'normal') continue;
      await queueCodeMail(site, tx, user.id, 'welcome');
      outcome.mailed += 1;
    }
    return outcome;
  });
}
