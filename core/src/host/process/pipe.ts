import type { Duplex } from 'node:stream';
import { LimitError } from '../../kernel/errors';

/** The file descriptor on which a plugin's process has its end. */
export const PIPE_FD = 3;

const HEADER_BYTES = 4;

/** Every message is JSON after its length, so one that is too long can be refused before any of it is read. */
export function encode(message: object, maxMegabytes = Infinity): Buffer {
  const json = JSON.stringify(message);
  const bytes = Buffer.byteLength(json);
  ensureWithin(bytes, maxMegabytes);
  const frame = Buffer.allocUnsafe(HEADER_BYTES + bytes);
  frame.writeUInt32BE(bytes);
  frame.write(json, HEADER_BYTES);
  return frame;
}

function ensureWithin(bytes: number, maxMegabytes: number): void {
  if (bytes <= maxMegabytes * 2 ** 20) return;
  throw new LimitError(`It tried to send ${Math.ceil(bytes / 2 ** 20)} MB, and the limit is ${maxMegabytes} MB`);
}

/** Anything that is too long, or is no message, destroys the stream with the reason. */
export function readMessages(
  stream: Duplex,
  maxMegabytes: number,
  receive: (message: unknown, bytes: number) => void,
): void {
  let chunks: Buffer[] = [];
  let held = 0;
  let length: number | undefined;

  const take = (bytes: number): Buffer => {
    const all = chunks.length === 1 ? (chunks[0] as Buffer) : Buffer.concat(chunks);
    held -= bytes;
    chunks = held > 0 ? [all.subarray(bytes)] : [];
    return all.subarray(0, bytes);
  };

  stream.on('data', (chunk: Buffer) => {
    chunks.push(chunk);
    held += chunk.length;
    try {
      while (held >= (length ?? HEADER_BYTES)) {
        if (length === undefined) {
          length = take(HEADER_BYTES).readUInt32BE();
          ensureWithin(length, maxMegabytes);
        } else {
          const body = take(length);
          length = undefined;
          receive(JSON.parse(body.toString()), body.length);
        }
      }
    } catch (error) {
      stream.destroy(error as Error);
    }
  });
}
