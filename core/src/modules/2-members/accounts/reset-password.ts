import { Refusal } from '../../../kernel/errors';
import type { Site } from '../../1-base/site';
import { storePassword } from './change-password';
import { queueCodeMail, redeemCode } from './codes';
import { claimAccount } from './create-account';
import { users } from './model';
import { hashNewPassword } from './passwords';
import { takesPasswords } from './policy';
import { findUser, findUserByEmail } from './queries';

function ensureTakesPasswords(site: Site): void {
  if (!takesPasswords(site)) throw new Refusal('error.user.not_allowed_login_via_password');
}

/** Gives no sign of whether the address has an account. */
export async function requestPasswordReset(site: Site, email: string): Promise<void> {
  ensureTakesPasswords(site);
  await site.db.write(async (tx) => {
    const user = await findUserByEmail(tx, email);
    if (user) await queueCodeMail(site, tx, user.id, 'reset');
  });
}

export async function resetPassword(site: Site, code: string, password: string): Promise<void> {
  ensureTakesPasswords(site);
  const passwordHash = await hashNewPassword(site, password, 'pass');
  await site.db.write(async (tx) => {
    const { userId } = await redeemCode(site, tx, code, 'reset', 'welcome');
    // The link proves the address as well as an activation link would.
    await claimAccount(site, tx, await findUser(tx, userId));
    await tx.update(users, { id: userId }, { addressUnproven: false });
    await storePassword(site, tx, userId, passwordHash);
    site.outbox.emit(tx, 'member.password_reset', { userId });
  });
}
