// A user's id is that of their account on the site.
import type { Collection, Provisioned } from '@askloom/sdk/server';
import type { ScimHost } from './host';
import { findBy, type Source, type Stored } from './lists';
import { accountOf, activeAfterPatch, addressesOf, patchPerson, type Person, readPerson } from './person';
import { type Dated, badRequest, flagIn, metaOf, ScimError, USER } from './protocol';
import type { Resources } from './resources';

const EMAIL_INDEXES = ['email0', 'email1', 'email2'];

/** The other fields are those of `indexed`. */
interface UserDocument extends Dated {
  person: Person;
}

export const usersIn = (host: ScimHost): Collection<UserDocument> => host.collection('users');

function indexed(person: Person): Record<string, string> {
  const addresses = addressesOf(person);
  return {
    userName: person.userName.toLowerCase(),
    externalId: person.externalId ?? '',
    ...Object.fromEntries(EMAIL_INDEXES.map((field, at) => [field, addresses[at]?.toLowerCase() ?? ''])),
  };
}

const REFUSALS: Record<NonNullable<Provisioned['refused']>, ConstructorParameters<typeof ScimError>> = {
  not_found: [404, 'There is no such user'],
  already_provisioned: [409, 'Another user has this email address', 'uniqueness'],
  address_taken: [409, 'Another account on the site has this email address', 'uniqueness'],
  domain: [400, 'The site does not accept addresses from that domain', 'invalidValue'],
  last_admin: [400, "This is the site's last admin. Make someone else an admin first", 'mutability'],
};

function accepted({ userId, refused }: Provisioned): string {
  if (refused) throw new ScimError(...REFUSALS[refused]);
  return String(userId);
}

const noAddress = (): ScimError => badRequest('An email address is required, in emails or as userName');

export function users(host: ScimHost, base: string): Resources<UserDocument> {
  const { provisioning } = host;
  const collection = usersIn(host);
  const source: Source<UserDocument> = {
    collection,
    indexes: new Map([
      ['username', ['userName']],
      ['externalid', ['externalId']],
      ['emails.value', EMAIL_INDEXES],
    ]),
    // Events do not wait for a plugin that is disabled, so a deleted member can still have a document.
    async living(found) {
      if (found.length === 0) return found;
      const existing = new Set((await provisioning.existing(found.map(({ key }) => Number(key)))).map(String));
      return found.filter(({ key }) => existing.has(key));
    },
    present: ({ key: id, document }) => ({
      schemas: [USER],
      id,
      ...document.person,
      meta: metaOf('User', `${base}/Users/${id}`, document),
    }),
  };

  async function ensureFreeName({ userName }: Person, ownKey?: string): Promise<void> {
    if ((await findBy(source, 'username', userName.toLowerCase())).some(({ key }) => key !== ownKey))
      throw new ScimError(409, 'Another user has this userName', 'uniqueness');
  }

  /** It only updates, so that it cannot bring back a member who is erased meanwhile. */
  async function store({ key, document }: Stored<UserDocument>, person: Person): Promise<Stored<UserDocument>> {
    const changes = { person, changedAt: host.now() };
    await collection.update(key, { ...changes, ...indexed(person) });
    return { key, document: { ...document, ...changes } };
  }

  /** Before the rest of a request is read, so that a leaver is shut out whatever else is wrong with it. */
  async function shutOutUnless(stored: Stored<UserDocument>, active = stored.document.person.active): Promise<void> {
    if (active) return;
    accepted(await provisioning.change(Number(stored.key), { active: false }));
    if (stored.document.person.active) await store(stored, { ...stored.document.person, active: false });
  }

  async function change(stored: Stored<UserDocument>, person: Person): Promise<Stored<UserDocument>> {
    await ensureFreeName(person, stored.key);
    const [before, { email, displayName, ...rest }] = [accountOf(stored.document.person), accountOf(person)];
    // Only what the directory has changed, so that what the member has changed on the site lasts until then.
    const changes = {
      ...rest,
      ...(email !== before.email && { email }),
      ...(displayName !== before.displayName && { displayName }),
    };
    if (!email && person.emails.length > 0) throw noAddress();
    accepted(await provisioning.change(Number(stored.key), changes));
    return store(stored, person);
  }

  return {
    ...source,
    async create(body) {
      const person = readPerson(body);
      const { email, ...account } = accountOf(person);
      if (!email) throw noAddress();
      await ensureFreeName(person);
      let added = await provisioning.add({ ...account, email, username: person.userName.replace(/^.*\\|@.*$/g, '') });
      // An earlier try broke off before its document was stored, or the plugin's data has been removed since.
      if (added.refused === 'already_provisioned' && added.userId && !(await collection.get(String(added.userId))))
        added = await provisioning.change(added.userId, account);
      const [key, document] = [accepted(added), { person, createdAt: host.now(), changedAt: host.now() }];
      await collection.put(key, { ...document, ...indexed(person) });
      return { key, document };
    },
    async replace(stored, body) {
      await shutOutUnless(stored, flagIn(body, 'active'));
      return change(stored, readPerson(body, stored.document.person.active));
    },
    async patch(stored, body) {
      await shutOutUnless(stored, activeAfterPatch(body));
      return change(stored, patchPerson(stored.document.person, body));
    },
    async remove({ key }) {
      accepted(await provisioning.remove(Number(key)));
      await collection.delete(key);
    },
  };
}
