import { column, defineTable, type Reader, sql, type Tx } from '../../../kernel/database';
import type { Kernel } from '../../../kernel/kernel';
import { DEFAULT_SETTINGS, type SettingGroups } from './setting-groups';

const TOPIC = 'settings';

export const settings = defineTable('settings', { name: column.text, value: column.text });

/** Installing writes the first settings, in the transaction that creates the admin. */
export async function hasSettings(db: Reader): Promise<boolean> {
  return (await db.find(settings, { name: 'general' })) !== undefined;
}

/** The site's settings, held in memory and reloaded when any process changes them. */
export class Settings {
  current = DEFAULT_SETTINGS;

  constructor(private readonly kernel: Kernel) {}

  start(): Promise<void> {
    return this.kernel.changes.follow(TOPIC, async () => {
      this.current = await this.read(this.kernel.db);
    });
  }

  /** The settings as a transaction sees them, which may be ahead of `current`. */
  async read(db: Reader): Promise<SettingGroups> {
    const stored = new Map(
      (await db.select(settings, sql``)).map(({ name, value }) => [name, JSON.parse(value) as object]),
    );
    const groups = Object.entries(DEFAULT_SETTINGS) as [string, object][];
    const merged = groups.map(([name, defaults]) => [name, { ...defaults, ...stored.get(name) }]);
    return Object.fromEntries(merged) as SettingGroups;
  }

  /** Keys that the group does not have are dropped, and those left out keep their values. Returns the group as it was. */
  async save<Name extends keyof SettingGroups>(
    tx: Tx,
    name: Name,
    changes: Partial<SettingGroups[Name]>,
  ): Promise<SettingGroups[Name]> {
    await tx.lockName(TOPIC);
    const stored = await tx.find(settings, { name });
    const known = Object.entries(changes).filter(
      ([key, value]) => Object.hasOwn(DEFAULT_SETTINGS[name], key) && value !== undefined,
    );
    const before = JSON.parse(stored?.value ?? '{}') as object;
    const value = JSON.stringify({ ...before, ...Object.fromEntries(known) });

    await (stored ? tx.update(settings, { name }, { value }) : tx.insert(settings, { name, value }));
    await this.kernel.changes.announce(tx, TOPIC);
    return { ...DEFAULT_SETTINGS[name], ...before };
  }
}
