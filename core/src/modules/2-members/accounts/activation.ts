import type { Tx } from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import { audit } from '../../1-base/audit';
import { canSendMail } from '../../1-base/mail';
import type { Site } from '../../1-base/site';
import { issueCode, queueCodeMail, redeemCode } from './codes';
import { claimAccount, markVerified } from './create-account';
import { bind } from './external-accounts';
import type { User } from './model';
import { findUser } from './queries';
import { type Login, startSession } from './sessions';

/** An activation link logs its holder in, so none is made for an account that is already in use. */
async function requireUnverified(tx: Tx, userId: number): Promise<User> {
  const user = await findUser(tx, userId);
  if (user.verified) throw new Refusal('error.user.already_activated');
  return user;
}

export function activationLink(site: Site, actorId: number, userId: number): Promise<string> {
  return site.db.write(async (tx) => {
    const { username: label } = await requireUnverified(tx, userId);
    await audit(site, tx, actorId, 'users.link_shown', { userId, label });
    return (await issueCode(site, tx, userId, 'activation')).link;
  });
}

export function mailActivation(site: Site, userId: number, actorId = userId): Promise<void> {
  return site.db.write(async (tx) => {
    const { username: label } = await requireUnverified(tx, userId);
    if (!canSendMail(site)) throw new Refusal('error.email.not_configured');
    await queueCodeMail(site, tx, userId, 'activation');
    if (actorId !== userId) await audit(site, tx, actorId, 'users.link_sent', { userId, label });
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
