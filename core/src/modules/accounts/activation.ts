import type { Tx } from '../../kernel/database';
import { Refusal } from '../../kernel/errors';
import { canSendMail } from '../mail';
import type { Site } from '../site';
import { issueCode, queueCodeMail, redeemCode } from './codes';
import { claimAccount, markVerified } from './create-account';
import { bind } from './external-accounts';
import { findUser } from './queries';
import { startSession, type Login } from './sessions';

/** An activation link logs its holder in, so none is made for an account that is already in use. */
async function ensureUnverified(tx: Tx, userId: number): Promise<void> {
  if ((await findUser(tx, userId)).verified) throw new Refusal('error.user.already_activated');
}

export function activationLink(site: Site, userId: number): Promise<string> {
  return site.db.write(async (tx) => {
    await ensureUnverified(tx, userId);
    return (await issueCode(site, tx, userId, 'activation')).link;
  });
}

export function mailActivation(site: Site, userId: number): Promise<void> {
  return site.db.write(async (tx) => {
    await ensureUnverified(tx, userId);
    if (!canSendMail(site)) throw new Refusal('error.email.not_configured');
    await queueCodeMail(site, tx, userId, 'activation');
  });
}

export function activate(site: Site, code: string): Promise<Login> {
  return site.db.write(async (tx) => {
    const { userId, provider, externalId } = await redeemCode(site, tx, code, 'activation', 'binding');
    if (provider && externalId) {
      await claimAccount(site, tx, await findUser(tx, userId));
      await bind(tx, { provider, externalId }, userId);
    }
    await markVerified(site, tx, userId);
    return startSession(site, tx, userId);
  });
}
