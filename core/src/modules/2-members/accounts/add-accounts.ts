import { isIn, type Reader, sql, type Tx } from '../../../kernel/database';
import type { Refusal } from '../../../kernel/errors';
import { audit } from '../../1-base/audit';
import type { Site } from '../../1-base/site';
import { createAccount } from './create-account';
import { giveAddress } from './give-address';
import { loadNamesakes } from './imported-accounts';
import { emailKey, type User, users } from './model';
import { hashNewPassword } from './passwords';
import { numbered, usernameForAnyScript } from './usernames';

export interface NewAccount {
  displayName: string;
  email: string;
  password: string;
  /** Where members without an address go by the name: the one who is meant, or 0 for a new account beside them. */
  existingId?: number;
}

type RefusalFor<Account> = (
  account: Account,
  reason: 'error.user.username_invalid' | 'error.email.duplicate' | 'error.user.namesake',
) => Refusal;

/** Adds verified accounts, all or none. `onAdded` is part of that transaction. */
export type AddAccounts = (watcher?: {
  onPrepared: (count: number) => Promise<void>;
  onAdded: (tx: Tx) => Promise<void>;
}) => Promise<void>;

interface Named<Account> {
  account: Account;
  username: string;
  namesakes: User[];
  /** The one of them who gets the address and the password. */
  existing?: User;
}

/** After these, `createAccount` finds a free name by chance. */
const NUMBERING_ROUNDS = 20;

/** Gives namesakes, in the list or on the site, the next free number. */
async function separateNamesakes(db: Reader, entries: Named<unknown>[]): Promise<void> {
  const wishes = entries.map((entry) => ({ entry, wanted: entry.username }));
  const taken: string[] = [];
  for (let round = 0; round < NUMBERING_ROUNDS; round += 1) {
    const [given, lastNumbers] = [new Set(taken), new Map<string, number>()];
    for (const { entry, wanted } of wishes) {
      let number = lastNumbers.get(wanted) ?? 1;
      while (given.has(numbered(wanted, number))) number += 1;
      lastNumbers.set(wanted, number);
      entry.username = numbered(wanted, number);
      given.add(entry.username);
    }
    const tried = entries.map(({ username }) => username);
    const found = await db.values<string>(sql`SELECT username FROM users WHERE username ${isIn(tried)}`);
    if (found.length === 0) return;
    taken.push(...found);
  }
}

/** Checks all that can be checked, and finds each a username. `refusalFor` words the refusal for the one that is at fault. */
export async function nameAccounts<Account extends NewAccount>(
  { db }: Site,
  accounts: Account[],
  refusalFor: RefusalFor<Account>,
): Promise<Named<Account>[]> {
  const keys = accounts.map(({ email }) => emailKey(email));
  const taken = new Set(await db.values<string>(sql`SELECT email_key FROM users WHERE email_key ${isIn(keys)}`));
  const namesakesOf = await loadNamesakes(
    db,
    accounts.map(({ displayName }) => displayName),
  );

  const named = accounts.map((account) => {
    const namesakes = namesakesOf(account.displayName);
    const existing = account.existingId ? namesakes.find(({ id }) => id === account.existingId) : undefined;
    const username = existing?.username ?? usernameForAnyScript(account.displayName);
    if (!username) throw refusalFor(account, 'error.user.username_invalid');
    if (taken.has(emailKey(account.email))) throw refusalFor(account, 'error.email.duplicate');
    return { account, username, namesakes, existing };
  });
  await separateNamesakes(
    db,
    named.filter(({ existing }) => !existing),
  );
  return named;
}

/** A namesake may be the same person or a stranger, so the admin must say which. Nobody can be meant twice. */
function ensureChosen<Account extends NewAccount>(named: Named<Account>[], refusalFor: RefusalFor<Account>): void {
  const chosen = new Set<number>();
  for (const { account, namesakes, existing } of named) {
    const isNew = account.existingId === 0 || (account.existingId === undefined && namesakes.length === 0);
    if (existing ? chosen.has(existing.id) : !isNew) throw refusalFor(account, 'error.user.namesake');
    if (existing) chosen.add(existing.id);
  }
}

/** Does that, and returns the slow rest. */
export async function checkAccounts<Account extends NewAccount>(
  site: Site,
  actorId: number,
  accounts: Account[],
  refusalFor: RefusalFor<Account>,
): Promise<AddAccounts> {
  const named = (await nameAccounts(site, accounts, refusalFor)).map((entry) => ({ ...entry, passwordHash: '' }));
  ensureChosen(named, refusalFor);

  return async (watcher) => {
    // One at a time, which leaves a turn free for members who are logging in.
    for (const [index, entry] of named.entries()) {
      entry.passwordHash = await hashNewPassword(site, entry.account.password, 'password');
      await watcher?.onPrepared(index + 1);
    }

    await site.db.write(async (tx) => {
      for (const { account, username, passwordHash, existing } of named) {
        const { displayName, email } = account;
        if (existing) {
          await giveAddress(site, tx, actorId, { userId: existing.id, email });
          await tx.update(users, { id: existing.id }, { passwordHash });
          await audit(site, tx, actorId, 'users.password', { userId: existing.id, label: username });
          continue;
        }
        const user = await createAccount(site, tx, { username, displayName, email, passwordHash, verified: true });
        if (!user) throw refusalFor(account, 'error.email.duplicate');
        await audit(site, tx, actorId, 'users.added', { userId: user.id, label: user.username });
      }
      await watcher?.onAdded(tx);
    });
  };
}
