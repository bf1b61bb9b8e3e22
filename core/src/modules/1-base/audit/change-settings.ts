import { isDeepStrictEqual } from 'node:util';
import type { Tx } from '../../../kernel/database';
import type { SettingGroups, Site } from '../site';
import { audit } from './entries';

const LONGEST_SHOWN = 80;

/** A secret or a long text is only named. */
function describeChange(key: string, before: unknown, after: unknown): string {
  const values = [before, after].map((value) => JSON.stringify(value));
  const isShown = !key.endsWith('_password') && values.every(({ length }) => length <= LONGEST_SHOWN);
  return isShown ? `${key}: ${values.join(' → ')}` : key;
}

/** Saves a group of settings, and logs what that changed. */
export async function changeSettings<Name extends keyof SettingGroups>(
  site: Site,
  tx: Tx,
  actorId: number | null,
  name: Name,
  changes: Partial<SettingGroups[Name]>,
): Promise<void> {
  const before = new Map<string, unknown>(Object.entries(await site.settings.save(tx, name, changes)));
  const lines = Object.entries((await site.settings.read(tx))[name])
    .filter(([key, value]) => !isDeepStrictEqual(value, before.get(key)))
    .map(([key, value]) => describeChange(key, before.get(key), value));
  if (lines.length > 0) await audit(site, tx, actorId, 'settings.changed', { label: name, detail: lines.join('\n') });
}
