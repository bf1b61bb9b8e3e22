import { readFile, stat } from 'node:fs/promises';
import path from 'node:path';
import { extract } from 'tar';
import { messageOf, OperatorError } from '../../kernel/errors';
import { checksumOf } from '../../kernel/files';
import { conforms, violationOf } from '../../kernel/validation';
import type { Release } from '../../modules/1-base/site';
import { CHECKSUMS_FILE, FILE_FOLDERS, FORMAT_VERSION, Manifest, MANIFEST_FILE, tableFile } from './format';

const CHECKSUM_LINE = /^([\da-f]{64}) {2}((?:\w[\w.-]*\/){0,2}\w[\w.-]*)$/;

/** An archive that has been unpacked and found whole. */
export interface Backup {
  dir: string;
  manifest: Manifest;
  /** Under the data folder, and under `dir`. */
  files: string[];
}

async function verify(dir: string): Promise<string[]> {
  const list = await readFile(path.join(dir, CHECKSUMS_FILE), 'utf8').catch(() => {
    throw new Error(`it has no ${CHECKSUMS_FILE}`);
  });
  const names: string[] = [];
  for (const line of list.trim().split('\n')) {
    const [, checksum, name] = CHECKSUM_LINE.exec(line) ?? [];
    if (!name) throw new Error(`${CHECKSUMS_FILE} cannot be read`);
    const found = await checksumOf(path.join(dir, name)).catch(() => undefined);
    if (found !== checksum) throw new Error(`${name} ${found ? 'does not match its checksum' : 'is missing'}`);
    names.push(name);
  }
  return names;
}

async function unpack(file: string, dir: string, { migrations }: Release): Promise<Backup> {
  // At once, since a failure would otherwise leave files being written while their folder is removed.
  extract({
    sync: true,
    file,
    cwd: dir,
    strict: true,
    preserveOwner: false,
    filter: (_name, entry) => 'type' in entry && entry.type === 'File',
  });
  const names = await verify(dir);
  if (!names.includes(MANIFEST_FILE)) throw new Error(`it has no ${MANIFEST_FILE}`);
  const manifest = JSON.parse(await readFile(path.join(dir, MANIFEST_FILE), 'utf8')) as Partial<Manifest>;
  if (
    Number(manifest.format) > FORMAT_VERSION ||
    manifest.migrations?.some((name, index) => name !== migrations[index]?.name)
  )
    throw new OperatorError(
      `${file} was made by a newer Askloom (${manifest.askloom}). Upgrade Askloom to restore it.`,
    );
  if (!conforms(Manifest, manifest)) throw new Error(`${MANIFEST_FILE} ${violationOf(Manifest, manifest)}`);

  const files = names.filter((name) => FILE_FOLDERS.some((folder) => name.startsWith(`${folder}/`)));
  if (
    files.length !== manifest.files ||
    Object.keys(manifest.tables).some((table) => !names.includes(tableFile(table)))
  )
    throw new Error(`${CHECKSUMS_FILE} lacks some of its files`);
  return { dir, manifest, files };
}

export async function openBackup(file: string, dir: string, release: Release): Promise<Backup> {
  if (!(await stat(file).catch(() => undefined))?.isFile()) throw new OperatorError(`There is no file ${file}.`);
  try {
    return await unpack(file, dir, release);
  } catch (error) {
    const isTheDisk = /^E(NOSPC|ACCES|ROFS|DQUOT)$/.test((error as NodeJS.ErrnoException).code ?? '');
    if (error instanceof OperatorError || isTheDisk) throw error;
    throw new OperatorError(
      `${file} is damaged, or is not a backup of Askloom: ${messageOf(error)}. Nothing was changed.`,
    );
  }
}
