import { DAY, HOUR } from '../../../kernel/clock';
import { type CacheDefinition, loaded, type RowOf, type Tx } from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import type { Member, Viewer } from '../../../kernel/http';
import { digest, newSecret } from '../../../kernel/secrets';
import type { Site } from '../../1-base/site';
import { sessions, type User, users } from './model';
import { loadPeople, type Person } from './queries';
import { visitTokenOf } from './visit-cookie';

/** Counted from a token's last use. */
export const SESSION_LIFETIME_MS = 7 * DAY;
/** A use is noted this seldom, so that reading does not become writing. */
const TOUCH_MS = HOUR;

export interface Login {
  userId: number;
  token: string;
}

/** The usual 403 leads to the suspended page, which is only for those who hold a token. A login form shows this one. */
function suspension({ settings }: Site, { suspendedUntil }: User): Refusal {
  const { general, interface: locale } = settings.current;
  const format = { timeZone: locale.time_zone, dateStyle: 'medium', timeStyle: 'long' } as const;
  const until = suspendedUntil && new Date(suspendedUntil).toLocaleString(locale.language.replace('_', '-'), format);
  const message = {
    key: until ? 'error.login.suspended_until' : 'error.login.suspended',
    values: { contact: general.contact_email, until: until ?? '' },
  };
  return new Refusal('error.user.suspended', { status: 400, field: 'e_mail', message });
}

/** Every way of logging in ends here, and so passes the same gate. */
export async function startSession(site: Site, tx: Tx, userId: number): Promise<Login> {
  const user = await tx.lock(users, { id: userId });
  if (!user || user.status === 'deleted' || user.botOf !== null) throw new Refusal('error.login.refused');
  if (user.status === 'suspended') throw suspension(site, user);

  const token = newSecret();
  await tx.insert(sessions, {
    tokenHash: digest(token),
    visitHash: digest(visitTokenOf(token)),
    userId,
    createdAt: site.clock(),
    usedAt: site.clock(),
  });
  await tx.update(users, { id: userId }, { lastLoginAt: site.clock() });
  site.outbox.emit(tx, 'member.logged_in', { userId });
  return { userId, token };
}

export async function holdsSession(site: Site, tx: Tx, { userId, token }: Login): Promise<boolean> {
  const session = await tx.find(sessions, { userId, tokenHash: digest(token) });
  return session !== undefined && session.usedAt > site.clock() - SESSION_LIFETIME_MS;
}

export async function endSession(site: Site, token: string): Promise<void> {
  await site.db.write((tx) => tx.delete(sessions, { tokenHash: digest(token) }));
}

export async function endSessionsOf(tx: Tx, userId: number): Promise<void> {
  await tx.delete(sessions, { userId });
}

const SESSIONS: CacheDefinition<RowOf<typeof sessions> | undefined> = { max: 10_000 };

/** A write to an account invalidates what is cached of it, so a new status or role holds from the next request. */
export async function viewerOf(site: Site, by: 'tokenHash' | 'visitHash', secret: string): Promise<Viewer> {
  const { db } = site;
  const now = site.clock();
  const hash = digest(secret);
  const session = await db.cached(SESSIONS, by + hash, () => db.find(sessions, { [by]: hash }));
  if (!session || session.usedAt <= now - SESSION_LIFETIME_MS) return undefined;

  const { userId: id, tokenHash, usedAt, createdAt: loggedInAt } = session;
  if (now - usedAt > TOUCH_MS) await db.writeIfAble((tx) => tx.update(sessions, { tokenHash }, { usedAt: now }));
  return asMember(loaded(await loadPeople(db, [id]), id), loggedInAt);
}

/** Work that is done for a member while they are away, such as their digest, has no login. */
export function asMember(person: Person, loggedInAt = 0): Member {
  const { id, username, displayName, role, status, verified, awaitingApproval, reputation, createdAt } = person;
  return {
    id,
    username,
    displayName,
    role,
    verified,
    awaitingApproval,
    suspended: status === 'suspended',
    reputation,
    createdAt,
    loggedInAt,
  };
}
