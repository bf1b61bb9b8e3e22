import { refuseFailure } from '../../../host';
import { type Reader, sql, type Tx } from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import type { Site } from '../../1-base/site';
import { takesPasswords } from './policy';
import { type Device, type LoginOutcome, startSession } from './start-session';

export async function logInWithPassword(
  site: Site,
  email: string,
  password: string,
  device: Device,
): Promise<LoginOutcome> {
  if (!takesPasswords(site)) throw new Refusal('error.user.not_allowed_login_via_password', { field: 'e_mail' });
  const identity = await site.plugins.hooks.passwordLogin.promise({ email, password }).catch(refuseFailure);
  if (!identity || !('userId' in identity))
    throw new Refusal('error.object.email_or_password_incorrect', { field: 'e_mail' });
  return site.db.write((tx) => startSession(site, tx, identity.userId, device));
}

export async function hasWayToLogIn(site: Site, db: Reader): Promise<boolean> {
  const { login } = await site.settings.read(db);
  const broken = site.plugins.states().filter(({ status }) => status === 'failing' || status === 'outdated');
  const knowingAnAdmin = await db.values<string>(
    sql`SELECT DISTINCT provider FROM identities JOIN users ON users.id = user_id
      WHERE role = 'admin' AND status = 'normal'`,
  );
  return (await site.plugins.enabledIn(db))
    .filter((plugin) => plugin.types.includes('connector') && !broken.some((state) => state.plugin === plugin))
    .some(({ slug, manifest: { login_method: method, permissions } }) => {
      if (method === 'redirect') return site.plugins.providers.all.some((provider) => provider.slug === slug);
      if (method === 'password') return login.allow_password_login;
      // Only a login shows that a form which connects to a server of its own has been set up rightly.
      return !permissions?.includes('network') || knowingAnAdmin.includes(slug);
    });
}

/** Called after a change to plugins or settings, inside its transaction, to undo one that locks everybody out. */
export async function ensureWayToLogIn(site: Site, tx: Tx): Promise<void> {
  await tx.lockName('ways to log in');
  if (!(await hasWayToLogIn(site, tx))) throw new Refusal('error.login.last_method');
}
