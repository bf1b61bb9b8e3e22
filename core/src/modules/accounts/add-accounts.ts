import { isIn, sql } from '../../kernel/database';
import type { Refusal } from '../../kernel/errors';
import { audit } from '../audit';
import type { Site } from '../site';
import { createAccount } from './create-account';
import { emailKey } from './model';
import { hashPassword } from './passwords';
import { usernameFor } from './usernames';

export interface NewAccount {
  displayName: string;
  email: string;
  password: string;
}

type Blame<Account> = (account: Account, reason: 'error.user.username_invalid' | 'error.email.duplicate') => Refusal;

/** Adds verified accounts, all or none. `blame` words the refusal for the one that is at fault. */
export async function addAccounts<Account extends NewAccount>(
  site: Site,
  actorId: number,
  accounts: Account[],
  blame: Blame<Account>,
): Promise<void> {
  const keys = accounts.map(({ email }) => emailKey(email));
  const taken = new Set(await site.db.values<string>(sql`SELECT email_key FROM users WHERE email_key ${isIn(keys)}`));

  // Everything that can be checked is checked before the slow hashing starts.
  const named = accounts.map((account) => {
    const username = usernameFor(account.displayName);
    if (!username) throw blame(account, 'error.user.username_invalid');
    if (taken.has(emailKey(account.email))) throw blame(account, 'error.email.duplicate');
    return { account, username, passwordHash: '' };
  });

  // One at a time, which leaves a turn free for members who are logging in.
  for (const entry of named) entry.passwordHash = await hashPassword(entry.account.password);

  await site.db.write(async (tx) => {
    for (const { account, username, passwordHash } of named) {
      const { displayName, email } = account;
      const user = await createAccount(site, tx, { username, displayName, email, passwordHash, verified: true });
      if (!user) throw blame(account, 'error.email.duplicate');
      await audit(site, tx, actorId, 'users.added', { userId: user.id, label: user.username });
    }
  });
}
