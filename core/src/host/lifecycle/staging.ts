import { randomBytes } from 'node:crypto';
import type { SettingValues } from '@askloom/sdk/contract';
import { MINUTE } from '../../kernel/clock';
import type { Tx } from '../../kernel/database';
import { copyGeneration, dropUnusedGenerations, indexingOf, reindex } from '../data/generations';
import type { Instance } from '../instance';
import type { Monitor } from '../monitor';
import type { PluginFolder } from '../plugin-folder';
import { PluginProcess, type Runtime } from '../process/plugin-process';
import type { MigrateInput } from '../process/runner';
import { ensureRecord, records, type PluginRecord } from '../records';
import { readSettings, readStored, writeStored } from '../settings/store';

const MIGRATION_DEADLINE_MS = MINUTE;
const TRIES = 3;

export const dataVersionOf = ({ manifest }: PluginFolder): number => manifest.data_version ?? 0;

/** Runs a version in a process of its own: its migrations, and then its `start`. */
async function tryOut(runtime: Runtime, instance: Instance, from: number): Promise<void> {
  const { db } = runtime.kernel;
  const { plugin, generation } = instance;
  if (!plugin.serverFile) return;

  const process = new PluginProcess(instance, runtime);
  try {
    await process.load(plugin.serverFile);
    if (dataVersionOf(plugin) > from) {
      const at = { slug: plugin.slug, generation };
      const input: MigrateInput = { from, to: dataVersionOf(plugin), stored: await readStored(db, at) };
      const stored = (await process.call('migrate', input, { deadlineMs: MIGRATION_DEADLINE_MS })) as SettingValues;
      await db.write((tx) => writeStored(tx, at, stored));
      instance.settings = await readSettings(db, instance);
      process.configure();
    }
    await process.start();
  } finally {
    process.kill(new Error('The trial is over'));
    await process.ended;
  }
}

/**
 * Tries a version of a plugin on a copy of its data. If that goes well, one transaction runs `commit` and, if
 * there were migrations, adopts the copy. Until then nothing that is in use has changed, so neither a failure
 * nor a crash leaves anything to restore.
 */
export async function stage(
  runtime: Runtime,
  plugin: PluginFolder,
  monitor: Monitor,
  commit: (tx: Tx, before: PluginRecord) => Promise<void> = () => Promise.resolve(),
): Promise<void> {
  const { db } = runtime.kernel;
  const { slug } = plugin;

  for (let attempt = 1; attempt <= TRIES; attempt += 1) {
    const generation = randomBytes(8).toString('hex');
    const copied = await db.write(async (tx) => {
      const record = await ensureRecord(tx, plugin);
      await tx.update(records, { slug }, { stagedGeneration: generation, stagedIsStale: false });
      await copyGeneration(tx, record, plugin, generation);
      return record;
    });
    const migrates = dataVersionOf(plugin) > copied.dataVersion;

    try {
      const settings = await readSettings(db, { plugin, generation });
      await tryOut(runtime, { plugin, generation, settings, monitor, onTrial: true }, copied.dataVersion);

      const committed = await db.write(async (tx) => {
        const record = await ensureRecord(tx, plugin);
        // Another node, or the running version's background work, has written what the copy lacks.
        if (record.stagedGeneration !== generation || (migrates && record.stagedIsStale)) return false;
        if (migrates)
          await tx.update(
            records,
            { slug },
            { generation, dataVersion: dataVersionOf(plugin), indexedAs: indexingOf(plugin) },
          );
        await commit(tx, record);
        return true;
      });
      if (committed) return;
    } finally {
      await db.write(async (tx) => {
        await tx.update(records, { slug, stagedGeneration: generation }, { stagedGeneration: null });
        await dropUnusedGenerations(tx, slug);
      });
    }
  }
  throw new Error('Its data kept changing while it was being migrated. Disable it, and try again.');
}

/** Brings a plugin's data to the version and the indexes that its manifest names, before it starts. */
export async function prepareData(
  runtime: Runtime,
  plugin: PluginFolder,
  record: PluginRecord,
  monitor: Monitor,
): Promise<PluginRecord> {
  const migrates = dataVersionOf(plugin) > record.dataVersion;
  if (!migrates && record.indexedAs === indexingOf(plugin)) return record;
  if (migrates) await stage(runtime, plugin, monitor);

  return runtime.kernel.db.write(async (tx) => {
    const present = await ensureRecord(tx, plugin);
    const indexedAs = indexingOf(plugin);
    if (present.indexedAs !== indexedAs) await reindex(tx, plugin, present.generation);
    await tx.update(records, { slug: plugin.slug }, { indexedAs });
    return { ...present, indexedAs };
  });
}
