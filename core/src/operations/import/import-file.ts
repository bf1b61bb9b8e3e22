import { rm } from 'node:fs/promises';
import path from 'node:path';
import { messageOf, OperatorError } from '../../kernel/errors';
import { makeScratch } from '../../kernel/scratch';
import type { Site } from '../../modules/1-base/site';
import { type ImporterEntry, type ImporterOptions, importersOf } from '../importers';
import { openFile } from './open-file';
import { readerOf, type Reading } from './readers';
import { type Outcome, runImport } from './run-import';
import type { Progress } from './source';
import type { Location } from './worker/tasks';

export interface FileImport {
  location: Location;
  /** Without one, the first that recognizes the file takes it. */
  importer?: string;
  options: ImporterOptions;
  dryRun: boolean;
}

interface Listeners {
  progress: Progress;
  onDetected?: (importer: string) => void;
}

/** One importer's failure keeps no other from the file. Undefined if none takes it, and none has failed. */
async function detect(reading: Reading): Promise<ImporterEntry | undefined> {
  let failure: Error | undefined;
  for (const importer of importersOf(reading.site)) {
    try {
      if (await readerOf(importer).recognizes(reading)) return importer;
    } catch (error) {
      failure ??= error as Error;
    }
  }
  if (failure) throw new OperatorError(`No importer recognizes ${reading.file.name}. ${failure.message}`);
  return undefined;
}

function named(site: Site, name: string): ImporterEntry {
  const importer = importersOf(site).find((one) => one.name === name);
  if (!importer) throw new OperatorError(`This site has no importer named ${name}.`);
  return importer;
}

/** Unpacks, converts and imports a file or a folder. Undefined if no importer was named, and none recognizes it. */
export async function importFile(
  site: Site,
  wanted: FileImport,
  { progress, onDetected }: Listeners,
): Promise<Outcome | undefined> {
  const { location, options, dryRun } = wanted;
  const scratch = await makeScratch(site.config.dataDir);
  let root: string | undefined;
  try {
    const reading = { site, scratch, progress, file: await openFile(site, location, scratch, progress) };
    root = reading.file.root;
    const importer = wanted.importer === undefined ? await detect(reading) : named(site, wanted.importer);
    if (!importer) return undefined;
    onDetected?.(importer.name);
    return await runImport(site, await readerOf(importer).source(reading, options), { dryRun, progress });
  } catch (error) {
    if (!root?.startsWith(scratch + path.sep) || !(error instanceof OperatorError)) throw error;
    // Where a file was unpacked means nothing to the admin.
    const unpacked = root.split(path.sep, scratch.split(path.sep).length + 1).join(path.sep);
    throw new OperatorError(messageOf(error).replaceAll(unpacked, location.name));
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}
