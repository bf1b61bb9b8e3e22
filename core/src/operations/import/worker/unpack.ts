// Only files and folders come out, never a symbolic link, and never outside the folder that is given.
import { createWriteStream } from 'node:fs';
import { mkdir, realpath, stat } from 'node:fs/promises';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { promisify } from 'node:util';
import { crc32 } from 'node:zlib';
import { ImportError, openImportSource } from '@askloom/sdk/server';
import SevenZip from '7z-wasm';
import { type ReadEntry, UnpackSync } from 'tar';
import yauzl from 'yauzl';
import { messageOf } from '../../../kernel/errors';
import type { Progress } from '../source';
import type { Location, Task } from './tasks';

const MAX_ENTRIES = 1_000_000;
const TAR_TYPES = ['File', 'OldFile', 'ContiguousFile', 'Directory', 'Link'];
const MODE = { type: 0o170000, link: 0o120000 };

interface Meter {
  /** How many of the packed file's bytes are done. */
  reached(bytes: number): void;
  countEntry(): void;
}

type Unpacker = (source: Location, into: string, meter: Meter) => Promise<void>;

const unzip: Unpacker = async (source, into, meter) => {
  const zip = await promisify<string, yauzl.Options, yauzl.ZipFile>(yauzl.open)(source.path, { lazyEntries: true });
  let done = 0;

  async function extract(entry: yauzl.Entry): Promise<void> {
    meter.countEntry();
    if (entry.fileName.endsWith('/') || ((entry.externalFileAttributes >>> 16) & MODE.type) === MODE.link) return;
    if (entry.isEncrypted()) throw new Error('it has a password');
    // The library has refused names that are absolute or have `..`.
    const file = path.join(into, entry.fileName);
    await mkdir(path.dirname(file), { recursive: true });
    let checksum = 0;
    await pipeline(
      await promisify(zip.openReadStream.bind(zip))(entry),
      async function* (pieces: AsyncIterable<Buffer>) {
        for await (const piece of pieces) {
          checksum = crc32(piece, checksum);
          meter.reached((done += (piece.length * entry.compressedSize) / entry.uncompressedSize));
          yield piece;
        }
      },
      createWriteStream(file),
    );
    if (checksum !== entry.crc32) throw new Error(`the checksum of ${entry.fileName} is wrong`);
  }

  await new Promise((resolve, reject) => {
    zip.on('entry', (entry: yauzl.Entry) => void extract(entry).then(() => zip.readEntry(), reject));
    zip.on('end', resolve).on('error', reject).readEntry();
  });
};

const untar: Unpacker = async ({ path: file, name }, into, meter) => {
  const source = await openImportSource(file, { name, onRead: (_file, done) => meter.reached(done) });
  const state: { isWhole?: boolean; failure?: Error } = {};
  const tar = new UnpackSync({
    cwd: into,
    strict: true,
    preserveOwner: false,
    noMtime: true,
    filter(_path, entry) {
      meter.countEntry();
      // A folder that is read-only could be neither filled nor removed.
      entry.mode = 0o700;
      return TAR_TYPES.includes((entry as ReadEntry).type);
    },
  });
  tar.on('eof', () => (state.isWhole = true)).on('error', (error: Error) => (state.failure ??= error));
  // It is read to its end all the same, where a gzip has its checksum.
  for await (const piece of source.read(path.basename(file))) {
    if (!state.isWhole) tar.write(piece);
    if (state.failure) throw state.failure;
  }
  if (!state.isWhole) throw new Error('it ends too early');
};

const un7z: Unpacker = async (source, into, meter) => {
  const complaints: string[] = [];
  const sevenZip = await SevenZip({
    print: () => undefined,
    printErr: (line) => complaints.push(line) > 50 && complaints.pop(),
  });
  const { FS, NODEFS } = sevenZip;
  const file = await realpath(source.path);
  for (const [point, root] of Object.entries({ '/in': path.dirname(file), '/out': into })) {
    FS.mkdir(point);
    FS.mount(NODEFS, { root }, point);
  }

  // It has no callbacks, so its file system is where to count, and to keep it from making links and setting modes.
  const [read, mknod] = [FS.read.bind(FS), (FS as unknown as { mknod: (...given: unknown[]) => unknown }).mknod];
  let done = 0;
  Object.assign(FS, {
    chmod: () => undefined,
    symlink: (_target: string, link: string) => FS.writeFile(link, ''),
    mknod: (...given: unknown[]) => (meter.countEntry(), mknod(...given)),
    read(...given: Parameters<typeof read>) {
      const count = read(...given);
      meter.reached((done += count));
      return count;
    },
  });

  // With a password given, it fails on an encrypted file instead of asking.
  const flags = ['-t7z', '-y', '-spd', '-pnone', '-bso0', '-bsp0', '-o/out'];
  const run = sevenZip.callMain.bind(sevenZip) as (words: string[]) => unknown;
  let status: unknown;
  try {
    status = run(['x', ...flags, `/in/${path.basename(file)}`]);
  } catch (error) {
    // Its own exceptions arrive as numbers.
    if (error instanceof Error) throw error;
  }
  const said =
    complaints.filter((line) => line.trim() && !/^ERRORS?:\s*(\/in\/|$)/.test(line)).at(-1) ?? 'it is not valid';
  if (status !== 0)
    throw new Error(/password/i.test(said) ? 'it has a password' : said.replace(/^ERROR: |\/out\//g, ''));
};

const UNPACKERS = { zip: unzip, tar: untar, '7z': un7z };

export async function unpack(task: Extract<Task, { kind: keyof typeof UNPACKERS }>, progress: Progress): Promise<void> {
  const { kind, source, into } = task;
  const { size } = await stat(source.path);
  let entries = 0;
  await UNPACKERS[kind](source, into, {
    reached: (bytes) => progress('Unpacking', Math.min(size, Math.round(bytes)), size),
    countEntry() {
      if ((entries += 1) > MAX_ENTRIES) throw new ImportError(`${source.name} holds more than ${MAX_ENTRIES} files.`);
    },
  }).catch((error: unknown) => {
    if (error instanceof ImportError) throw error;
    const problem = messageOf(error).replace(/\.$/, '');
    throw new ImportError(`${source.name} cannot be unpacked: ${problem}.`);
  });
}
