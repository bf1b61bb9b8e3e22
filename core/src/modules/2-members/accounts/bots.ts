// A plugin's own account. It has no address, password, identity or token, and can be given none.
import { type PluginFolder, translateFor } from '../../../host';
import { type Reader, sql, type Tx } from '../../../kernel/database';
import { type Site, siteLanguage } from '../../1-base/site';
import { award, openLedger } from '../reputation';
import { insertUser } from './create-account';
import { nameIn } from './external-accounts';
import { type User } from './model';
import { usernameFor } from './usernames';

type BotDetails = Pick<User, 'username' | 'displayName'>;

export function botDetailsOf(site: Site, plugin: PluginFolder): BotDetails {
  const { slug, manifest } = plugin;
  const username = usernameFor(/[-_]bot$/.test(slug) ? slug : `${slug}-bot`) ?? 'bot';
  const name = translateFor(plugin, siteLanguage(site), manifest.name);
  return { username, displayName: nameIn({ displayName: name }) || username };
}

export async function findBotId(db: Reader, slug: string): Promise<number | undefined> {
  const [id] = await db.values(sql`SELECT id FROM users WHERE bot_of = ${slug} AND status <> 'deleted'`);
  return id;
}

/** Makes the account if there is none, which is no member's joining. */
export async function ensureBotId(site: Site, tx: Tx, plugin: PluginFolder): Promise<number> {
  await tx.lockName(`bot of ${plugin.slug}`);
  const known = await findBotId(tx, plugin.slug);
  if (known) return known;
  const details = { ...botDetailsOf(site, plugin), email: null, passwordHash: null, verified: true };
  const { id: userId } = (await insertUser(site, tx, { ...details, botOf: plugin.slug })) as User;
  await openLedger(tx, userId);
  await award(site, tx, { userId, kind: 'activated' });
  return userId;
}
