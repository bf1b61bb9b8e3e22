import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { ARCHIVE_LIMITS, PLUGIN_FILES } from '@askloom/sdk/contract';
import { Parser, type ReadEntry } from 'tar';
import { messageOf } from '../../kernel/errors';
import type { PluginFiles } from '../plugin-folder';

const NOT_AN_ARCHIVE = 'it is not a .tgz archive';

/** What macOS adds to the archives that it makes. */
const CLUTTER = /(^|\/)(\._[^/]*|\.DS_Store)$/;

async function inflate(archive: Buffer): Promise<Buffer> {
  const { bytes, unpackedBytes } = ARCHIVE_LIMITS;
  if (archive.length > bytes) throw new Error(`it is larger than ${bytes / 2 ** 20} MB`);
  return promisify(gunzip)(archive, { maxOutputLength: unpackedBytes }).catch((error: unknown) => {
    const isTooLarge = (error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE';
    throw new Error(isTooLarge ? `it unpacks to more than ${unpackedBytes / 2 ** 20} MB` : NOT_AN_ARCHIVE);
  });
}

function pathOf({ path, type }: ReadEntry): string {
  if (!['File', 'OldFile', 'Directory'].includes(type)) throw new Error(`${path} is a link or a device, not a file`);
  const parts = path.split('/').filter((part) => part !== '' && part !== '.');
  if (path.startsWith('/') || /[\\:\0]/.test(path) || parts.includes('..'))
    throw new Error(`the path ${path} leads out of its folder`);
  return parts.join('/');
}

function entriesOf(tarball: Buffer): Promise<PluginFiles> {
  const files: PluginFiles = new Map();
  let count = 0;
  return new Promise((resolve, reject) => {
    const take = (entry: ReadEntry): void => {
      if ((count += 1) > ARCHIVE_LIMITS.files) throw new Error(`it holds more than ${ARCHIVE_LIMITS.files} files`);
      const name = pathOf(entry);
      const chunks: Buffer[] = [];
      entry.on('end', () => entry.type === 'Directory' || CLUTTER.test(name) || files.set(name, Buffer.concat(chunks)));
      entry.on('data', (chunk: Buffer) => chunks.push(chunk));
    };
    // The parser would inflate a second layer by itself, past the limit on size.
    if (tarball.subarray(257, 262).toString() !== 'ustar' || tarball[0] === 0x1f || tarball[0] === 0x28)
      throw new Error(NOT_AN_ARCHIVE);

    const parser = new Parser({ strict: true });
    parser.on('entry', (entry: ReadEntry) => {
      try {
        take(entry);
      } catch (error) {
        reject(new Error(messageOf(error)));
      }
    });
    parser.on('ignoredEntry', ({ path }: ReadEntry) => reject(new Error(`${path} is a link or a device, not a file`)));
    parser.on('error', () => reject(new Error('it is damaged')));
    parser.on('end', () => resolve(files));
    parser.end(tarball);
  });
}

/** Reads an archive into memory, so that one which is refused has touched no disk. Throws with the reason. */
export async function unpack(archive: Buffer): Promise<PluginFiles> {
  const files = await entriesOf(await inflate(archive));
  const foldersOf = (name: string): string[] => [...name.matchAll(/\//g)].map(({ index }) => name.slice(0, index));
  const misplaced = [...files.keys()].find((name) => foldersOf(name).some((folder) => files.has(folder)));
  if (misplaced) throw new Error(`${misplaced} is inside a file`);

  if (files.has(PLUGIN_FILES.manifest)) return files;
  // As npm packs it, everything is inside one folder.
  return new Map([...files].map(([name, content]) => [name.slice(name.indexOf('/') + 1), content]));
}
