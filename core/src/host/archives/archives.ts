import { mkdir, readdir, rename, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { column, defineTable, sql, type Tx } from '../../kernel/database';
import type { Kernel } from '../../kernel/kernel';
import { scratchPath, sweepScratch } from '../../kernel/scratch';
import { describePlugin, type PluginFiles, type PluginFolder, readPluginFolder } from '../plugin-folder';
import { unpack } from './unpack';

/** `content` is in Base64, which both databases hold alike. */
export const archives = defineTable('archives', { sha256: column.text, content: column.text });

export async function writeFiles(dir: string, files: PluginFiles): Promise<void> {
  for (const [name, content] of files) {
    const file = path.join(dir, name);
    await mkdir(path.dirname(file), { recursive: true });
    await writeFile(file, content);
  }
}

export const removeFolder = (dir: string): Promise<void> => rm(dir, { recursive: true, force: true });

export async function storeArchive(tx: Tx, sha256: string, archive: Buffer): Promise<void> {
  if ((await tx.count(archives, sql`sha256 = ${sha256}`)) > 0) return;
  await tx.query(sql`INSERT INTO archives VALUES (${sha256}, ${archive.toString('base64')})`);
}

export async function dropUnusedArchives(tx: Tx): Promise<void> {
  await tx.query(
    sql`DELETE FROM archives WHERE NOT EXISTS (SELECT 1 FROM plugins WHERE sha256 IN (archive, previous_archive))`,
  );
}

/** Archives live in the database, so every node has them. The data folder holds them unpacked, as a cache. */
export class Archives {
  private readonly root: string;
  private readonly folders = new Map<string, PluginFolder>();

  constructor(private readonly kernel: Kernel) {
    this.root = path.join(kernel.config.dataDir, 'plugins');
  }

  /** A path for a folder of this process's own. If the process dies, the next sweep removes it. */
  scratchPath(): string {
    return scratchPath(this.root);
  }

  async folderOf(sha256: string): Promise<PluginFolder> {
    const folder = this.folders.get(sha256) ?? (await this.materialize(sha256));
    this.folders.set(sha256, folder);
    return folder;
  }

  /** Forgets and removes every unpacked archive but these. */
  async sweep(inUse: Set<string | null>): Promise<void> {
    for (const sha256 of this.folders.keys()) if (!inUse.has(sha256)) this.folders.delete(sha256);
    await sweepScratch(this.root);
    for (const name of await readdir(this.root).catch(() => []))
      if (/^[\da-f]{64}$/.test(name) && !inUse.has(name)) await removeFolder(path.join(this.root, name));
  }

  private async materialize(sha256: string): Promise<PluginFolder> {
    const stored = await this.kernel.db.backgroundReader.find(archives, { sha256 });
    if (!stored) throw new Error('its archive is not in the database');
    const files = await unpack(Buffer.from(stored.content, 'base64'));
    const folder = describePlugin(files, path.join(this.root, sha256), 'archive');

    const isIntact = async (): Promise<boolean> =>
      (await readPluginFolder(folder.dir, 'archive').catch(() => undefined))?.hash === folder.hash;
    if (await isIntact()) return folder;

    // Written aside and then renamed, since a command beside a live site may be unpacking the same archive.
    const scratch = this.scratchPath();
    try {
      await writeFiles(scratch, files);
      if (!(await isIntact())) await removeFolder(folder.dir).then(() => rename(scratch, folder.dir));
    } catch (error) {
      if (!(await isIntact())) throw error;
    } finally {
      await removeFolder(scratch);
    }
    return folder;
  }
}
