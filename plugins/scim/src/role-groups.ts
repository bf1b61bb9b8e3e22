// The settings name the groups that give roles. A plugin cannot rewrite its settings, so renames are kept beside them.
import type { Collection } from '@askloom/sdk/server';
import type { ScimHost } from './host';

const KEY = 'renames';

/** From a name in the settings to that which its group has now, both in lower case. */
export type Renames = Map<string, string>;

const stateOf = (host: ScimHost): Collection<{ pairs: [string, string][] }> => host.collection('state');

const nameKeyOf = (name: string): string => name.trim().toLowerCase();

export const keysIn = (names: string[]): string[] => names.map(nameKeyOf).filter(Boolean);

const namedIn = ({ settings }: ScimHost): string[] => keysIn([...settings.admin_groups, ...settings.moderator_groups]);

export const readRenames = async (host: ScimHost): Promise<Renames> => new Map((await stateOf(host).get(KEY))?.pairs);

export async function writeRenames(host: ScimHost, renames: Renames): Promise<void> {
  await stateOf(host).put(KEY, { pairs: [...renames] });
}

/** A group that is made has no `from`, and one that is deleted no `to`. One that takes a name in the settings takes its role. */
export function renamesAfter(host: ScimHost, renames: Renames, from?: string, to?: string): Renames {
  const [fromKey, toKey] = [from && nameKeyOf(from), to && nameKeyOf(to)];
  const after: Renames = new Map();
  for (const name of namedIn(host)) {
    const present = renames.get(name) ?? name;
    const next = present === fromKey ? toKey : present;
    if (next && next !== name && toKey !== name) after.set(name, next);
  }
  return after;
}
