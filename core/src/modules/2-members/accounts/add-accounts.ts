import { isIn, sql, type Tx } from '../../../kernel/database';
import type { Refusal } from '../../../kernel/errors';
import { audit } from '../../1-base/audit';
import type { Site } from '../../1-base/site';
import { createAccount } from './create-account';
import { emailKey } from './model';
import { hashPassword } from './passwords';
import { usernameFor } from './usernames';

export interface NewAccount {
  displayName: string;
  email: string;
  password: string;
}

type RefusalFor<Account> = (
  account: Account,
  reason: 'error.user.username_invalid' | 'error.email.duplicate',
) => Refusal;

/** Adds verified accounts, all or none. `onAdded` is part of that transaction. */
export type AddAccounts = (watcher?: {
  onPrepared: (count: number) => Promise<void>;
  onAdded: (tx: Tx) => Promise<void>;
}) => Promise<void>;

/** Checks all that can be checked, and returns the slow rest. `refusalFor` words the refusal for the one that is at fault. */
export async function checkAccounts<Account extends NewAccount>(
  site: Site,
  actorId: number,
  accounts: Account[],
  refusalFor: RefusalFor<Account>,
): Promise<AddAccounts> {
  const keys = accounts.map(({ email }) => emailKey(email));
  const taken = new Set(await site.db.values<string>(sql`SELECT email_key FROM users WHERE email_key ${isIn(keys)}`));

  const named = accounts.map((account) => {
    const username = usernameFor(account.displayName);
    if (!username) throw refusalFor(account, 'error.user.username_invalid');
    if (taken.has(emailKey(account.email))) throw refusalFor(account, 'error.email.duplicate');
    return { account, username, passwordHash: '' };
  });

  return async (watcher) => {
    // One at a time, which leaves a turn free for members who are logging in.
    for (const [index, entry] of named.entries()) {
      entry.passwordHash = await hashPassword(entry.account.password);
      await watcher?.onPrepared(index + 1);
    }

    await site.db.write(async (tx) => {
      for (const { account, username, passwordHash } of named) {
        const { displayName, email } = account;
        const user = await createAccount(site, tx, { username, displayName, email, passwordHash, verified: true });
        if (!user) throw refusalFor(account, 'error.email.duplicate');
        await audit(site, tx, actorId, 'users.added', { userId: user.id, label: user.username });
      }
      await watcher?.onAdded(tx);
    });
  };
}
