import { LIMITS } from '@askloom/sdk/contract';
import { type Reader, sql, type Tx } from '../../../kernel/database';
import { invalid, Refusal } from '../../../kernel/errors';
import { requireActivated, type Viewer } from '../../../kernel/http';
import { digest } from '../../../kernel/secrets';
import { audit } from '../../1-base/audit';
import type { Site } from '../../1-base/site';
import {
  type Device,
  endSessionsOf,
  ensureRecentLogin,
  findUser,
  lockUser,
  type LoginOutcome,
  queueSecurityNotice,
  type Session,
  sessions,
} from '../accounts';
import { wrongCode } from './log-in-with-code';
import { authenticatorApps, hasSecondFactor, passkeys } from './model';
import { admitWithFactor, findPending } from './pending-logins';
import { passkeysOf } from './queries';
import { replaceRecoveryCodes } from './recovery-codes';
import { newAppSecret, stepOf, tidyCode } from './totp';
import { creationOptions, type NewCredential, verifyCreation } from './webauthn';

/** A member who is logged in, or the ticket of a login that waits for their first factor. */
interface Adder extends Device {
  viewer: Viewer;
  token: string;
  ticket?: string;
}

export interface Added {
  recoveryCodes: string[];
  login?: LoginOutcome;
}

async function sessionOf(site: Site, db: Reader, { viewer, token, ticket }: Adder): Promise<Session> {
  if (ticket !== undefined) {
    const pending = await findPending(site, db, ticket);
    // A ticket proves only the first step. Adding to the factors that it waits for would go round them.
    if (await hasSecondFactor(db, pending.userId)) throw new Refusal('error.login.lapsed');
    return pending;
  }
  const session = viewer && (await db.find(sessions, { tokenHash: digest(token) }));
  if (!session) throw new Refusal('error.login.again');
  requireActivated(viewer);
  ensureRecentLogin(site, viewer);
  return session;
}

/** A first factor ends the logins that were made without it, and comes with recovery codes. */
function addFactor(site: Site, adder: Adder, store: (tx: Tx, userId: number) => Promise<void>): Promise<Added> {
  return site.db.write(async (tx) => {
    const { id: userId, username: label } = await lockUser(tx, (await sessionOf(site, tx, adder)).userId);
    const session = await sessionOf(site, tx, adder);
    const isFirst = !(await hasSecondFactor(tx, userId));
    await store(tx, userId);
    await audit(site, tx, userId, 'users.factor_added', { userId, label });
    await queueSecurityNotice(site, tx, { userId, kind: 'factor_added' });
    if (isFirst) await endSessionsOf(tx, userId, adder.ticket ?? adder.token);

    const recoveryCodes = isFirst ? await replaceRecoveryCodes(tx, userId) : [];
    if (session.pending) return { recoveryCodes, login: await admitWithFactor(site, tx, session, adder) };
    await tx.update(sessions, { tokenHash: session.tokenHash }, { secondFactor: true });
    return { recoveryCodes };
  });
}

export async function offerAppSecret(site: Site, adder: Adder): Promise<{ secret: string; uri: string }> {
  const { email, username } = await findUser(site.db, (await sessionOf(site, site.db, adder)).userId);
  return newAppSecret(site.settings.current.general.name, email ?? username);
}

/** The code shows that the app has the secret, and that its clock is right. */
export function addApp(site: Site, adder: Adder, secret: string, code: string): Promise<Added> {
  return addFactor(site, adder, async (tx, userId) => {
    const now = site.clock();
    const lastStep = stepOf(secret, tidyCode(code), now);
    if (lastStep === undefined) throw wrongCode('wrong_code');
    await tx.delete(authenticatorApps, { userId });
    await tx.insert(authenticatorApps, { userId, secret, lastStep, createdAt: now, usedAt: now });
  });
}

async function ensureRoomForPasskey(db: Reader, userId: number): Promise<void> {
  const { max } = LIMITS.passkeysPerMember;
  if ((await db.count(passkeys, sql`user_id = ${userId}`)) >= max)
    throw invalid('name', 'error.second_factor.too_many', { max });
}

export async function askForNewPasskey(site: Site, adder: Adder): Promise<{ challenge: string }> {
  const { userId } = await sessionOf(site, site.db, adder);
  await ensureRoomForPasskey(site.db, userId);
  return creationOptions(site, await findUser(site.db, userId), await passkeysOf(site.db, userId));
}

export async function addPasskey(site: Site, adder: Adder, name: string, credential: NewCredential): Promise<Added> {
  const made = await verifyCreation(site, (await sessionOf(site, site.db, adder)).userId, credential);
  return addFactor(site, adder, async (tx, userId) => {
    await ensureRoomForPasskey(tx, userId);
    const passkey = { ...made, userId, name: name.trim(), createdAt: site.clock(), usedAt: site.clock() };
    if (!(await tx.insertIfNew(passkeys, passkey))) throw new Refusal('error.second_factor.bad_passkey');
  });
}
