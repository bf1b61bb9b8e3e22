import { isDeepStrictEqual } from 'node:util';
import type { Tx } from '../../../kernel/database';
import type { SettingGroups, Site } from '../site';
import { audit } from './entries';

const LONGEST_SHOWN = 80;

/** A secret or a long text is only named. */
function describeChange(key: string, before: unknown, after: unknown): string {
  const values = [before, after].map((value) => JSON.stringify(value ?? null));
  const isShown = !/_(password|secret|token)$/.test(key) && values.every(({ length }) => length <= LONGEST_SHOWN);
  return isShown ? `${key}: ${values.join(' → ')}` : key;
}

const isGroup = (value: unknown): value is Record<string, unknown> => value instanceof Object && !Array.isArray(value);

/** One line for each value that differs, however deep it lies. */
function describeChanges(before: Record<string, unknown>, after: Record<string, unknown>, prefix = ''): string[] {
  return Object.entries(after).flatMap(([key, value]) => {
    const earlier = before[key];
    if (isDeepStrictEqual(value, earlier)) return [];
    return isGroup(value) && isGroup(earlier)
      ? describeChanges(earlier, value, `${prefix}${key}.`)
      : describeChange(prefix + key, earlier, value);
  });
}

/** Saves a group of settings, and logs what that changed. `inForce` is for a group that is stored otherwise than it is shown. */
export async function changeSettings<Name extends keyof SettingGroups>(
  site: Site,
  tx: Tx,
  actorId: number | null,
  name: Name,
  changes: Partial<SettingGroups[Name]>,
  inForce: (group: SettingGroups[Name]) => Record<string, unknown> = (group) => group,
): Promise<void> {
  const before = await site.settings.save(tx, name, changes);
  const lines = describeChanges(inForce(before), inForce((await site.settings.read(tx))[name]));
  if (lines.length > 0) await audit(site, tx, actorId, 'settings.changed', { label: name, detail: lines.join('\n') });
}
