import { mkdtemp, stat } from 'node:fs/promises';
import path from 'node:path';
import { type ImportSource, openImportSource } from '@askloom/sdk/server';
import { OperatorError } from '../../kernel/errors';
import type { Site } from '../../modules/1-base/site';
import type { Progress } from './source';
import { runTask } from './worker/run-task';
import type { Location } from './worker/tasks';

/** What the admin gave, unpacked. */
export type OpenedFile = ImportSource & { root: string; location: Location };

const SIGNATURES = [
  ['zip', 0, 'PK\x03\x04'],
  ['7z', 0, '7z\xbc\xaf\x27\x1c'],
  ['tar', 257, 'ustar'],
] as const;

/** A download may be zipped once more on its way. */
const MAX_LAYERS = 2;

async function packingOf(source: ImportSource): Promise<(typeof SIGNATURES)[number][0] | undefined> {
  const [file, another] = source.files;
  if (file === undefined || another !== undefined) return undefined;
  const head = (await source.head(file)).toString('latin1');
  return SIGNATURES.find(([, offset, signature]) => head.startsWith(signature, offset))?.[0];
}

/** Unpacks a zip, tar or 7z into `scratch`. A folder, or any other file, is read where it lies. */
export async function openFile(site: Site, given: Location, scratch: string, progress: Progress): Promise<OpenedFile> {
  const { name } = given;
  await stat(given.path).catch(() => {
    throw new OperatorError(`${given.path} is not a file or folder that can be read.`);
  });

  let location = { name, path: path.resolve(given.path) };
  for (let layer = 0; ; layer += 1) {
    const source = await openImportSource(location.path, { name });
    const kind = layer < MAX_LAYERS && (await packingOf(source));
    if (!kind) return { ...source, location };
    const into = await mkdtemp(path.join(scratch, 'unpacked-'));
    await runTask(
      site,
      'Unpacking',
      { kind, source: { name, path: path.join(source.root, ...source.files) }, into },
      progress,
    );
    location = { name, path: into };
  }
}
