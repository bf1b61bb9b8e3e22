import { createReadStream } from 'node:fs';
import { open, readdir, stat } from 'node:fs/promises';
import path from 'node:path';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { ImportError, type ImportSource } from './importer';

const HEAD_BYTES = 64 * 1024;
const CHUNK_BYTES = 2 ** 18;
const GZIP_MAGIC = 0x1f8b;

/** What macOS and Windows add to folders and zips. */
const LITTER = /^(__MACOSX|\._.*|\.DS_Store|Thumbs\.db|desktop\.ini)$/;

/** Links are left out, since they may lead anywhere. */
async function listInto(files: string[], root: string, folder: string): Promise<void> {
  for (const entry of await readdir(path.join(root, folder), { withFileTypes: true })) {
    if (LITTER.test(entry.name)) continue;
    if (entry.isDirectory()) await listInto(files, root, `${folder}${entry.name}/`);
    else if (entry.isFile()) files.push(folder + entry.name);
  }
}

async function contentsOf(location: string): Promise<{ root: string; files: string[] }> {
  if (!(await stat(location)).isDirectory()) return { root: path.dirname(location), files: [path.basename(location)] };
  const files: string[] = [];
  await listInto(files, location, '');
  files.sort();
  // Sorted paths share whatever the first and the last share.
  const [first = '', last = ''] = [files[0], files.at(-1)];
  let enclosing = first.slice(0, first.lastIndexOf('/') + 1);
  while (!last.startsWith(enclosing)) enclosing = enclosing.replace(/[^/]+\/$/, '');
  return { root: path.join(location, enclosing), files: files.map((file) => file.slice(enclosing.length)) };
}

async function isGzipped(file: string): Promise<boolean> {
  const handle = await open(file);
  const { buffer } = await handle.read(Buffer.alloc(2), 0, 2, 0).finally(() => handle.close());
  return buffer.readUInt16BE() === GZIP_MAGIC;
}

/**
 * A file or a folder, as an importer sees it. `root` is where its `files` lie, and `onRead` hears how far a file on
 * the disk has been read.
 */
export async function openImportSource(
  location: string,
  { name = path.basename(location), onRead }: { name?: string; onRead?: (file: string, bytes: number) => void } = {},
): Promise<ImportSource & { root: string }> {
  const { root, files } = await contentsOf(path.resolve(location));
  const known = new Set(files);

  async function* read(file: string): AsyncGenerator<Buffer> {
    if (!known.has(file)) throw new ImportError(`${name} has no ${file}.`);
    const unzips = await isGzipped(path.join(root, file));
    const stored = createReadStream(path.join(root, file), { highWaterMark: CHUNK_BYTES });
    try {
      for await (const piece of unzips
        ? pipeline(stored, createGunzip({ chunkSize: CHUNK_BYTES }), () => undefined)
        : stored) {
        onRead?.(file, stored.bytesRead);
        yield piece as Buffer;
      }
    } catch (error) {
      if (!(error as NodeJS.ErrnoException).code?.startsWith('Z_')) throw error;
      const where = file === name ? name : `${file} in ${name}`;
      throw new ImportError(`${where} is cut short or damaged: ${(error as Error).message}.`, { cause: error });
    }
  }

  async function head(file: string): Promise<Buffer> {
    let start = Buffer.alloc(0);
    for await (const piece of read(file)) if ((start = Buffer.concat([start, piece])).length >= HEAD_BYTES) break;
    return start.subarray(0, HEAD_BYTES);
  }

  return { name, root, files, read, head };
}
