import type { Input } from '@askloom/sdk/contract';
import { invalid, Refusal } from '../../kernel/errors';
import { usableBytesIn } from '../../kernel/files';
import { audit } from '../../modules/1-base/audit';
import type { Site } from '../../modules/1-base/site';
import { lockCurrent, requireCurrent, setToWork } from './commands';
import { currentRun, importRuns, type Run } from './model';
import { createFile, hasFile, writePiece } from './stored-file';

/** The file, and at least as much again for what is read from it. */
const SPACE_FACTOR = 2;

async function ensureSpace({ config }: Site, bytes: number): Promise<void> {
  const usable = await usableBytesIn(config.dataDir);
  if (usable >= bytes) return;
  const values = { needed: Math.ceil(bytes / 2 ** 20), free: Math.max(0, Math.floor(usable / 2 ** 20)) };
  throw new Refusal('error.import.no_space', { values });
}

export function beginUpload(site: Site, actorId: number, input: Input<'POST admin/import'>): Promise<Run> {
  const { name, bytes, version = '' } = input;
  return site.db.write(async (tx) => {
    await tx.lockName(importRuns.name);
    const current = await currentRun(tx);
    if (current) {
      const isSame = current.name === name && current.bytes === bytes && current.version === version;
      if (isSame) return current;
      throw new Refusal('error.import.under_way', { values: { name: current.name } });
    }

    await ensureSpace(site, bytes * SPACE_FACTOR);
    const fresh = { received: 0, status: 'uploading', options: '{}', updatedAt: site.clock() } as const;
    const run = await tx.insert(importRuns, { name, bytes, version, ...fresh });
    // Before the commit, so that nobody finds the row without its file.
    await createFile(site, run);
    await audit(site, tx, actorId, 'settings.import_uploaded', { label: name });
    return run;
  });
}

export async function addPiece(site: Site, id: string, offset: number, piece?: Buffer): Promise<Run> {
  if (!piece?.length) throw invalid('file', 'validation.bad_upload');
  const before = await requireCurrent(site.db, id);
  if (before.status !== 'uploading' || before.received !== offset) return before;
  const received = offset + piece.length;
  if (received > before.bytes) throw invalid('file', 'error.import.too_long');
  if (!(await hasFile(site, before))) throw new Refusal('error.import.file_missing');
  await ensureSpace(site, piece.length);
  await writePiece(site, before, piece).catch(async (error: unknown) => {
    // It may just have been discarded.
    await requireCurrent(site.db, id);
    throw error;
  });

  return site.db.write(async (tx) => {
    const run = await lockCurrent(tx, id);
    if (run.received >= received) return run;
    await tx.update(importRuns, { id: run.id }, { received, updatedAt: site.clock() });
    if (received === run.bytes) await setToWork(site, tx, run, { status: 'checking' });
    return requireCurrent(tx, id);
  });
}
