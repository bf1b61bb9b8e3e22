// Every way of logging in ends in `startSession`, and so passes the same gate.
import { localeOf } from '@askloom/sdk/contract';
import type { Tx } from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import type { Caller } from '../../../kernel/http';
import { digest, newSecret } from '../../../kernel/secrets';
import type { Site } from '../../1-base/site';
import { hasSecondFactor } from '../second-factors/model';
import { sessions, type User, users } from './model';
import { type Proof, requiresSecondFactor, showedSecondFactor } from './policy';
import { visitTokenOf } from './visit-cookie';

const LONGEST_USER_AGENT = 500;

export interface Login {
  userId: number;
  token: string;
}

/** A login that has passed its first step. The ticket opens nothing but the calls that take the second. */
export interface PendingLogin {
  ticket: string;
}

export type LoginOutcome = Login | PendingLogin;

export type Device = Pick<Caller, 'ip' | 'userAgent' | 'cookies'> & Partial<Pick<Caller, 'language'>>;

/** The usual 403 leads to the suspended page, which is only for those who hold a token. A login form shows this one. */
function suspension({ settings }: Site, { suspendedUntil }: User): Refusal {
  const { general, interface: locale } = settings.current;
  const format = { timeZone: locale.time_zone, dateStyle: 'medium', timeStyle: 'long' } as const;
  const until = (language: string): string => new Date(suspendedUntil ?? 0).toLocaleString(localeOf(language), format);
  const message = {
    key: suspendedUntil ? 'error.login.suspended_until' : 'error.login.suspended',
    values: { contact: general.contact_email, until },
  };
  return new Refusal('error.user.suspended', { status: 400, field: 'e_mail', message });
}

async function lacksSecondFactor(site: Site, tx: Tx, user: User, proof: Proof): Promise<boolean> {
  const { security } = site.settings.current;
  if (showedSecondFactor(security, proof)) return false;
  return requiresSecondFactor(security, user.role) || hasSecondFactor(tx, user.id);
}

/** A pending login is an outcome and no error, so that what led to it, such as an activation, is kept. */
export async function startSession(
  site: Site,
  tx: Tx,
  userId: number,
  { ip, userAgent }: Device,
  proof: Proof = {},
): Promise<LoginOutcome> {
  const user = await tx.lock(users, { id: userId });
  if (!user || user.status === 'deleted' || user.botOf !== null) throw new Refusal('error.login.refused');
  if (user.status === 'suspended') throw suspension(site, user);

  const [token, now] = [newSecret(), site.clock()];
  const pending = await lacksSecondFactor(site, tx, user, proof);
  await tx.insert(sessions, {
    ...proof,
    tokenHash: digest(token),
    visitHash: pending ? null : digest(visitTokenOf(token)),
    userId,
    pending,
    ip,
    userAgent: userAgent?.slice(0, LONGEST_USER_AGENT),
    createdAt: now,
    usedAt: now,
  });
  if (pending) return { ticket: token };

  await tx.update(users, { id: userId }, { lastLoginAt: now });
  site.outbox.emit(tx, 'member.logged_in', { userId });
  return { userId, token };
}

/** Refuses a pending login, with the ticket for a client that can go on. Call it once the transaction is over. */
export function ensureFinished(outcome: LoginOutcome): asserts outcome is Login {
  if ('ticket' in outcome) throw new Refusal('error.login.second_factor', { data: { ticket: outcome.ticket } });
}

/** The call behind this refusal has done its own part, so whatever counts failures counts a success. */
export function awaitsSecondFactor(error: unknown): boolean {
  return error instanceof Refusal && error.reason === 'error.login.second_factor';
}
