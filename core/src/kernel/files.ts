import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { open, stat, statfs } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';

export async function checksumOf(file: string): Promise<string> {
  const hash = createHash('sha256');
  await pipeline(createReadStream(file), hash);
  return hash.digest('hex');
}

export async function haveSameContent(one: string, other: string): Promise<boolean> {
  if ((await stat(one)).size !== (await stat(other)).size) return false;
  return (await checksumOf(one)) === (await checksumOf(other));
}

/** What work on large files leaves free, so that the site can still write. */
const RESERVED_BYTES = 256 * 2 ** 20;

export async function usableBytesIn(dir: string): Promise<number> {
  const { bavail, bsize } = await statfs(dir);
  return bavail * bsize - RESERVED_BYTES;
}

/** Makes a file's content outlast a power failure. */
export async function flushFile(file: string): Promise<void> {
  const handle = await open(file, 'r+');
  await handle.sync().finally(() => handle.close());
}

/** The same for the names in a folder, where the system can do that: Windows and some network drives cannot. */
export async function flushFolder(dir: string): Promise<void> {
  await open(dir, 'r')
    .then((handle) => handle.sync().finally(() => handle.close()))
    .catch(() => undefined);
}
