// The uploaded file, which holds another site's secrets. It lies in a folder that backups leave out.
import { mkdir, open, readdir, rm, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { Site } from '../../modules/1-base/site';
import { currentRun, type Run } from './model';

/** Short enough for any file system, at four bytes a character. */
const MAX_NAME_LENGTH = 60;

const rootOf = ({ config }: Site): string => path.join(config.dataDir, 'imports');

export const folderOf = (site: Site, { id }: Run): string => path.join(rootOf(site), String(id));

/** It keeps its name as far as is safe, since importers see that. */
export function fileOf(site: Site, run: Run): string {
  const name = [...run.name].slice(-MAX_NAME_LENGTH).join('');
  return path.join(folderOf(site, run), name.replace(/^\.|[^\p{L}\p{N}\p{M} ().+-]/gu, '_'));
}

export async function createFile(site: Site, run: Run): Promise<void> {
  await removeFile(site, run);
  await mkdir(folderOf(site, run), { recursive: true, mode: 0o700 });
  await writeFile(fileOf(site, run), '', { mode: 0o600 });
}

/** False on a node that does not share the folder, and after a restore. */
export async function hasFile(site: Site, run: Run): Promise<boolean> {
  const stored = await stat(fileOf(site, run)).catch(() => undefined);
  return stored !== undefined && stored.size >= run.received;
}

/** A piece that comes twice is written to the same place. */
export async function writePiece(site: Site, run: Run, piece: Buffer): Promise<void> {
  const handle = await open(fileOf(site, run), 'r+');
  try {
    for (let done = 0; done < piece.length;)
      done += (await handle.write(piece, done, piece.length - done, run.received + done)).bytesWritten;
    await handle.datasync();
  } finally {
    await handle.close();
  }
}

export const removeFile = (site: Site, run: Run): Promise<void> =>
  rm(folderOf(site, run), { recursive: true, force: true });

/** Those that a crash or a restore has left behind. */
export async function removeStrayFiles(site: Site): Promise<void> {
  const names = await readdir(rootOf(site)).catch(() => []);
  const current = await currentRun(site.db);
  for (const name of names.filter((one) => /^\d+$/.test(one) && Number(one) !== current?.id))
    await rm(path.join(rootOf(site), name), { recursive: true, force: true });
}
