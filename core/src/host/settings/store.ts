import type { SettingValues } from '@askloom/sdk/contract';
import type { Reader, Tx } from '../../kernel/database';
import { Refusal } from '../../kernel/errors';
import type { Kernel } from '../../kernel/kernel';
import {
  deleteDocument,
  lockForWriting,
  readDocument,
  writeDocument,
  type Generation,
  type Place,
} from '../data/documents';
import type { PluginFolder } from '../plugin-folder';
import { readRecords, records, TOPIC } from '../records';
import { valuesToStore, withDefaults } from './values';

/** Room for a few uploaded images. */
const MAX_BYTES = 4 * 1024 * 1024;

/** Settings are documents in a collection that no manifest can name, so they are staged and restored with the rest. */
function placeOf({ slug, generation }: Generation, userId?: number): Place {
  return { slug, generation, collection: '$settings', name: userId === undefined ? 'site' : String(userId) };
}

export async function readStored(db: Reader, at: Generation, userId?: number): Promise<SettingValues> {
  return ((await readDocument(db, placeOf(at, userId))) ?? {}) as SettingValues;
}

export async function writeStored(tx: Tx, at: Generation, values: SettingValues, userId?: number): Promise<void> {
  await lockForWriting(tx, at);
  await writeDocument(tx, placeOf(at, userId), values, [], MAX_BYTES);
}

/** For every plugin, and also from the data that is kept for a rollback. */
export async function deleteMemberSettings(tx: Tx, userId: number): Promise<void> {
  for (const { slug, generation, previousGeneration, stagedGeneration } of await readRecords(tx))
    for (const one of new Set([generation, previousGeneration, stagedGeneration]))
      if (one !== null) await deleteDocument(tx, placeOf({ slug, generation: one }, userId));
}

/** For each plugin, unless the other member has settings of their own. */
export async function moveMemberSettings(tx: Tx, fromId: number, intoId: number): Promise<void> {
  for (const record of await readRecords(tx)) {
    const values = await readDocument(tx, placeOf(record, fromId));
    if (values && !(await readDocument(tx, placeOf(record, intoId))))
      await writeStored(tx, record, values as SettingValues, intoId);
  }
  await deleteMemberSettings(tx, fromId);
}

/** The site's settings for a plugin, or with `userId` a member's. */
export async function readSettings(
  db: Reader,
  { plugin, generation }: { plugin: PluginFolder; generation: string },
  userId?: number,
): Promise<SettingValues> {
  const schema = userId === undefined ? plugin.manifest.settings : plugin.manifest.user_settings;
  return schema ? withDefaults(schema, await readStored(db, { slug: plugin.slug, generation }, userId)) : {};
}

export function saveSettings(
  { db, changes }: Kernel,
  { slug, manifest }: PluginFolder,
  given: SettingValues,
  userId?: number,
): Promise<void> {
  const schema = userId === undefined ? manifest.settings : manifest.user_settings;
  return db.write(async (tx) => {
    const record = await tx.lock(records, { slug });
    if (!record) throw new Refusal('error.plugin.not_found');
    if (!schema) return;

    // Values that this version does not know are kept, for the one that a rollback brings back.
    const stored = await readStored(tx, record, userId);
    const unknown = Object.entries(stored).filter(([name]) => !(name in schema.properties));
    await writeStored(tx, record, { ...Object.fromEntries(unknown), ...valuesToStore(schema, given, stored) }, userId);
    if (userId === undefined) await changes.announce(tx, TOPIC);
  });
}
