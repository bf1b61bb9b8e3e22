import { foldText } from '@askloom/sdk/contract';
import type { Tx } from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import { newcomersLanguage, type HeldInvite, type Site } from '../../1-base/site';
import { askAdmission } from './admission';
import { awaitApproval } from './approval';
import { queueCodeMail } from './codes';
import { claimAccount, createAccount, isContested, isUnproven } from './create-account';
import { awaitsOwner, isImported } from './imported-accounts';
import { emailKey, type User, users } from './model';
import { hashNewPassword } from './passwords';
import { ensureAllowedDomain, takesPasswords } from './policy';
import { findUserByEmail, lockUser } from './queries';
import { namesFor } from './sign-up-name';
import { type Device, type LoginOutcome, startSession } from './start-session';

async function requireInvite(site: Site, code: string, email: string): Promise<HeldInvite> {
  const invite = await site.inviteWith.promise(code);
  if (!invite) throw new Refusal('error.invite.lapsed');
  if (invite.email && emailKey(invite.email) !== emailKey(email))
    throw new Refusal('error.invite.other_address', { field: 'e_mail' });
  return invite;
}

/** For someone who has proved an address with which an account was made without proof, or by an import. */
async function takeOver(
  site: Site,
  tx: Tx,
  email: string,
  details: Pick<User, 'displayName' | 'passwordHash' | 'language'>,
): Promise<User | undefined> {
  const owner = await findUserByEmail(tx, email);
  const user = owner && (await lockUser(tx, owner.id));
  if (!user || (await isContested(tx, user))) return undefined;
  if (!(await isUnproven(tx, user)) && !(await awaitsOwner(tx, user))) return undefined;
  await claimAccount(site, tx, user);
  await tx.update(
    users,
    { id: user.id },
    { ...details, language: details.language ?? user.language, displayNameKey: foldText(details.displayName) },
  );
  return user;
}

/** Someone who was brought over from another site may not know that they have an account. */
async function addressTaken(tx: Tx, email: string): Promise<Refusal> {
  const owner = await findUserByEmail(tx, email);
  const message = owner && (await isImported(tx, owner)) ? { key: 'error.email.imported' } : undefined;
  return new Refusal('error.email.duplicate', { field: 'e_mail', message });
}

/** An invitation stands in for open registration, and for the proof of its own address. All other rules apply. */
export async function signUp(
  site: Site,
  { name, email, password, inviteCode }: Record<'name' | 'email' | 'password', string> & { inviteCode?: string },
  device: Device,
): Promise<LoginOutcome> {
  const { login } = site.settings.current;
  const invite = inviteCode ? await requireInvite(site, inviteCode, email) : undefined;
  if (!(login.allow_new_registrations || invite) || !login.allow_email_registrations || !takesPasswords(site)) {
    throw new Refusal('error.user.not_allowed_registration');
  }
  ensureAllowedDomain(site, email, 'e_mail');
  const { name: admitted, held } = await askAdmission(site, device.ip, { provider: null, name, email });
  const names = namesFor(admitted, { anyScript: login.allow_any_script_names });

  const language = newcomersLanguage(site, device);

  const passwordHash = await hashNewPassword(site, password, 'pass');
  return site.db.write(async (tx) => {
    const isProven = Boolean(invite?.email);
    const verified = isProven || !login.require_email_verification;
    const details = { ...names, email, passwordHash, language, verified, addressUnproven: verified && !isProven };
    const taken = isProven
      ? await takeOver(site, tx, email, { displayName: names.displayName, passwordHash, language })
      : undefined;
    const user = taken ?? (await createAccount(site, tx, details));
    if (!user) throw await addressTaken(tx, email);

    const isNewcomer = !taken || !(await isImported(tx, taken));
    if (!user.awaitingApproval && (isNewcomer || held)) await awaitApproval(site, tx, user.id, { held });
    await invite?.acceptAsNewcomer(tx, user.id);
    if (!verified) await queueCodeMail(site, tx, user.id, 'activation');
    return startSession(site, tx, user.id, device);
  });
}
