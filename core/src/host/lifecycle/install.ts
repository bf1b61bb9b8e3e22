import { createHash } from 'node:crypto';
import type { Tx } from '../../kernel/database';
import { messageOf, Refusal } from '../../kernel/errors';
import { dropUnusedArchives, removeFolder, storeArchive, writeFiles } from '../archives/archives';
import { unpack } from '../archives/unpack';
import { dropUnusedGenerations } from '../data/generations';
import { describePlugin, type PluginFiles, type PluginFolder } from '../plugin-folder';
import type { PluginHost } from '../plugin-host';
import { ensureRecord, records, TOPIC, type PluginRecord } from '../records';
import { ensureConsent, ensureReplaceable, ensureRunsHere } from './checks';
import { dataVersionOf, stage } from './staging';

type Commit = (tx: Tx, before: PluginRecord) => Promise<void>;

async function inspect(host: PluginHost, archive: Buffer): Promise<{ files: PluginFiles; plugin: PluginFolder }> {
  try {
    const files = await unpack(archive);
    return { files, plugin: describePlugin(files, host.archives.scratchPath(), 'archive') };
  } catch (error) {
    throw new Refusal('error.plugin.bad_archive', { values: { problem: messageOf(error) } });
  }
}

/** The running version answers throughout. Only around a migration do its routes wait, so that it writes no more. */
async function upgradeRunning(
  host: PluginHost,
  plugin: PluginFolder,
  files: PluginFiles,
  record: PluginRecord,
  commit: Commit,
): Promise<void> {
  const {
    slug,
    dir,
    manifest: { version },
  } = plugin;
  const monitor = host.monitorOf(slug);
  const migrates = dataVersionOf(plugin) > record.dataVersion;

  const upgrade = (): Promise<void> => stage(host, plugin, monitor, commit);
  try {
    await writeFiles(dir, files);
    await (migrates ? host.holding(slug, upgrade) : upgrade());
  } catch (error) {
    if (error instanceof Refusal) throw error;
    monitor.say('error', `The upgrade to ${version} failed: ${messageOf(error)}`);
    throw new Refusal('error.plugin.upgrade_failed', { values: { version, error: messageOf(error) } });
  } finally {
    await removeFolder(dir);
  }
}

/** Installs a plugin, inactive, or upgrades the one with its slug. Returns the slug. */
export async function installPlugin(
  host: PluginHost,
  archive: Buffer,
  given: { checksums: string[]; accepted: string[]; expected?: { slug_name: string; version: string } },
): Promise<string> {
  const { db, changes } = host.kernel;
  const sha256 = createHash('sha256').update(archive).digest('hex');
  // As `sha256sum` prints it, the file's name follows.
  if (given.checksums.some((checksum) => /[\da-f]{64}/i.exec(checksum)?.[0].toLowerCase() !== sha256)) {
    throw new Refusal('error.plugin.wrong_checksum', { values: { actual: sha256 } });
  }

  const { files, plugin } = await inspect(host, archive);
  const { slug } = plugin;
  const [found, expected] = [plugin.manifest, given.expected ?? plugin.manifest].map(
    (entry) => `${entry.slug_name} ${entry.version}`,
  );
  if (found !== expected)
    throw new Refusal('error.plugin.bad_archive', { values: { problem: `it holds ${found}, not ${expected}` } });
  ensureReplaceable(host, slug);
  ensureRunsHere(plugin);

  const commit: Commit = async (tx, before) => {
    if (dataVersionOf(plugin) < before.dataVersion) throw new Refusal('error.plugin.newer_data', { values: { slug } });
    await storeArchive(tx, sha256, archive);
    const previous = {
      previousArchive: before.archive,
      previousGeneration: before.archive && before.generation,
      previousDataVersion: before.dataVersion,
    };
    await tx.update(
      records,
      { slug },
      { ...previous, archive: sha256, enabled: before.enabled && before.archive !== null },
    );
    await dropUnusedArchives(tx);
    await dropUnusedGenerations(tx, slug);
    await changes.announce(tx, TOPIC);
  };

  await host.inTurn(async () => {
    const record = await db.find(records, { slug });
    if (record?.archive === sha256) return;
    // No code runs before an admin has enabled it, so an inactive plugin migrates then.
    if (!record?.enabled || !record.archive) return db.write(async (tx) => commit(tx, await ensureRecord(tx, plugin)));

    ensureConsent(await host.archives.folderOf(record.archive), plugin, given.accepted);
    await upgradeRunning(host, plugin, files, record, commit);
  });
  return slug;
}
