import { crc32, deflateSync } from 'node:zlib';
import type { Bitmap } from './bitmap';

const SIGNATURE = Buffer.from('89504e470d0a1a0a', 'hex');

/** Bit depth, colour type, and the only compression and filter methods, with no interlacing. */
const EIGHT_BIT_GREY = Buffer.from([8, 0, 0, 0, 0]);

const UNFILTERED = Buffer.from([0]);

function uint32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}

function chunk(type: string, data: Buffer): Buffer {
  const body = Buffer.concat([Buffer.from(type), data]);
  return Buffer.concat([uint32(data.length), body, uint32(crc32(body))]);
}

export function encodePng({ width, height, pixels }: Bitmap): Buffer {
  const rows = Array.from({ length: height }, (_, y) => [UNFILTERED, pixels.subarray(y * width, (y + 1) * width)]);
  return Buffer.concat([
    SIGNATURE,
    chunk('IHDR', Buffer.concat([uint32(width), uint32(height), EIGHT_BIT_GREY])),
    chunk('IDAT', deflateSync(Buffer.concat(rows.flat()))),
    chunk('IEND', Buffer.alloc(0)),
  ]);
}
