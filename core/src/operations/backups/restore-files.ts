// The uploads and languages of a backup, which go into a data folder that may have its own.
import { existsSync } from 'node:fs';
import { copyFile, mkdir, rename } from 'node:fs/promises';
import path from 'node:path';
import { nextCopyName } from '../../kernel/database';
import { flushFile, haveSameContent } from '../../kernel/files';
import { makeScratch } from '../../kernel/scratch';
import type { Backup } from './open-backup';

export const replacedFilesPath = (dataDir: string): string => path.join(dataDir, 'files.before-restore');

async function copy(name: string, fromDir: string, toDir: string): Promise<void> {
  const target = path.join(toDir, name);
  await mkdir(path.dirname(target), { recursive: true });
  await copyFile(path.join(fromDir, name), target);
}

/** Copies the files that the data folder lacks. Returns those that it has with other content. */
export async function addMissingFiles({ dir, files }: Backup, dataDir: string): Promise<string[]> {
  const differing: string[] = [];
  for (const name of files) {
    const target = path.join(dataDir, name);
    if (!existsSync(target)) await copy(name, dir, dataDir);
    else if (!(await haveSameContent(path.join(dir, name), target))) differing.push(name);
  }
  return differing;
}

/** The old ones are first kept in a new folder, which gets its name only once it has them all. */
export async function replaceFiles({ dir }: Backup, dataDir: string, names: string[]): Promise<void> {
  if (names.length === 0) return;
  const kept = await makeScratch(dir);
  for (const name of names) {
    await copy(name, dataDir, kept);
    await flushFile(path.join(kept, name));
  }
  await rename(kept, await nextCopyName(replacedFilesPath(dataDir)));
  for (const name of names) await copy(name, dir, dataDir);
}
