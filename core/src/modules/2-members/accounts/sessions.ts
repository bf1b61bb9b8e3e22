import type { Role } from '@askloom/sdk/contract';
import { DAY, HOUR } from '../../../kernel/clock';
import { type CacheDefinition, raw, sql, type Tx } from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import type { Viewer } from '../../../kernel/http';
import { digest, newSecret } from '../../../kernel/secrets';
import type { Site } from '../../1-base/site';
import { sessions, type User, users } from './model';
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
  if (!user || user.status === 'deleted') throw new Refusal('error.login.refused');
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

interface SessionRow {
  id: number;
  username: string;
  displayName: string;
  role: Role;
  status: User['status'];
  verified: boolean | number;
  awaitingApproval: boolean | number;
  total: number;
  tokenHash: string;
  createdAt: number;
  usedAt: number;
}

const SESSIONS: CacheDefinition<SessionRow | undefined> = { max: 10_000 };

/** Any write to an account invalidates the cache, so a new status or role holds from the next request. */
export async function viewerOf(site: Site, by: 'token_hash' | 'visit_hash', secret: string): Promise<Viewer> {
  const now = site.clock();
  const hash = digest(secret);
  const row = await site.db.cached(SESSIONS, by + hash, async () => {
    const [found] = await site.db.query<SessionRow>(
      sql`SELECT users.id, username, display_name, role, status, verified, awaiting_approval, total,
          token_hash, sessions.created_at, used_at
        FROM sessions JOIN users ON users.id = sessions.user_id JOIN reputations ON reputations.user_id = users.id
        WHERE ${raw(by)} = ${hash}`,
    );
    return found;
  });
  if (!row || row.usedAt <= now - SESSION_LIFETIME_MS) return undefined;

  if (now - row.usedAt > TOUCH_MS)
    await site.db.writeIfAble((tx) => tx.update(sessions, { tokenHash: row.tokenHash }, { usedAt: now }));
  const { id, username, displayName, role, status, verified, total } = row;
  return {
    id,
    username,
    displayName,
    role,
    verified: Boolean(verified),
    awaitingApproval: Boolean(row.awaitingApproval),
    suspended: status === 'suspended',
    reputation: total,
    loggedInAt: row.createdAt,
  };
}
