// The plugin keeps a group's names. The site keeps its members, under its `displayName`.
import { randomUUID } from 'node:crypto';
import type { Collection } from '@askloom/sdk/server';
import { type GroupChange, patchGroup, readGroup } from './group-changes';
import type { ScimHost } from './host';
import { findBy, type Source, type Stored } from './lists';
import { type Dated, GROUP, metaOf, ScimError } from './protocol';
import type { Resources } from './resources';
import { keepingRoles } from './rules';

interface GroupDocument extends Dated {
  group: Pick<GroupChange, 'displayName' | 'externalId'>;
  /** These two are for the indexes. */
  displayName: string;
  externalId: string;
}

export const groupsIn = (host: ScimHost): Collection<GroupDocument> => host.collection('groups');

export function groups(host: ScimHost, base: string): Resources<GroupDocument> {
  const { provisioning } = host;
  const collection = groupsIn(host);
  const source: Source<GroupDocument> = {
    collection,
    indexes: new Map([
      ['displayname', ['displayName']],
      ['externalid', ['externalId']],
    ]),
    living: (found) => Promise.resolve(found),
    async present({ key: id, document }, withMembers) {
      const userIds = withMembers ? await provisioning.groupMembers(document.group.displayName) : undefined;
      const members = userIds?.map((userId) => ({ value: String(userId) }));
      return {
        schemas: [GROUP],
        id,
        ...document.group,
        members,
        meta: metaOf('Group', `${base}/Groups/${id}`, document),
      };
    },
  };

  async function save(
    { displayName, externalId, ...members }: GroupChange,
    before?: Stored<GroupDocument>,
  ): Promise<Stored<GroupDocument>> {
    const key = before?.key ?? randomUUID();
    if ((await findBy(source, 'displayname', displayName.toLowerCase())).some((other) => other.key !== key))
      throw new ScimError(409, 'Another group has this displayName', 'uniqueness');
    const formerName = before?.document.group.displayName;
    await keepingRoles(host, { from: formerName, to: displayName }, () =>
      provisioning.changeGroup({ name: displayName, formerName, ...members }),
    );
    const document = {
      group: { displayName, externalId },
      displayName: displayName.toLowerCase(),
      externalId: externalId ?? '',
      createdAt: before?.document.createdAt ?? host.now(),
      changedAt: host.now(),
    };
    await collection.put(key, document);
    return { key, document };
  }

  return {
    ...source,
    create(body) {
      const { members = [], ...group } = readGroup(body);
      return save({ ...group, members });
    },
    replace: (stored, body) => save(readGroup(body), stored),
    // Entra asks for no body here, which would list every member after each change.
    patch: async (stored, body) => void (await save(patchGroup(stored.document.group, body), stored)),
    async remove({ key, document }) {
      const name = document.group.displayName;
      await keepingRoles(host, { from: name }, () => provisioning.changeGroup({ name, members: [] }));
      await collection.delete(key);
    },
  };
}
