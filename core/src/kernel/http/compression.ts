// A reply is made of pieces that are deflated apart and sent as one gzip stream. So a cached page is compressed once
// though each reply has a fresh nonce in it, and a stylesheet once for all the pages that have it.
import type { OutgoingHttpHeaders } from 'node:http';
import { promisify } from 'node:util';
import { constants, crc32, deflateRaw, deflateRawSync } from 'node:zlib';
import type { Response } from 'express';
import { makeRoomFor } from './unsent';

/** A smaller reply fits one packet as it is. */
const SMALLEST_REPLY = 1200;
/** A smaller piece is stored, since setting up a compressor costs more than it saves. */
const SMALLEST_PIECE = 512;
/** A larger piece is compressed off the main thread. */
const LARGEST_AT_ONCE = 2 ** 18;

// RFC 1952 has the header and the trailer, and RFC 1951 the blocks.
const GZIP_HEADER = Buffer.from([0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 3]);
const EMPTY_LAST_BLOCK = Buffer.from([3, 0]);

function storedBlock(bytes: Buffer): Buffer {
  const block = Buffer.allocUnsafe(5 + bytes.length);
  block.writeUInt8(0);
  block.writeUInt16LE(bytes.length, 1);
  block.writeUInt16LE(bytes.length ^ 0xffff, 3);
  bytes.copy(block, 5);
  return block;
}

function deflate(bytes: Buffer): Buffer | Promise<Buffer> {
  if (bytes.length < SMALLEST_PIECE) return storedBlock(bytes);
  const options = {
    level: 2,
    // This ends a piece on a whole byte, and does not mark it as the last.
    finishFlush: constants.Z_SYNC_FLUSH,
    // A short result holds on to the whole chunk that it was written into.
    chunkSize: Math.min(bytes.length >> 1, constants.Z_DEFAULT_CHUNK),
  };
  return bytes.length > LARGEST_AT_ONCE ? promisify(deflateRaw)(bytes, options) : deflateRawSync(bytes, options);
}

/** A part of a reply, which keeps its compressed form for the next reply that has it. */
export class Piece {
  readonly bytes: Buffer;
  private compressed?: Buffer | Promise<Buffer>;

  constructor(text: string) {
    this.bytes = Buffer.from(text);
  }

  /** For a cache: the most that it comes to take. */
  get size(): number {
    return Math.ceil(1.5 * this.bytes.length);
  }

  get deflated(): Buffer | Promise<Buffer> {
    return (this.compressed ??= deflate(this.bytes));
  }
}

function gzipOf(pieces: Piece[], blocks: Buffer[], length: number): Buffer {
  const trailer = Buffer.allocUnsafe(8);
  trailer.writeUInt32LE(pieces.reduce((sum, { bytes }) => (bytes.length > 0 ? crc32(bytes, sum) : sum), 0));
  trailer.writeUInt32LE(length, 4);
  return Buffer.concat([GZIP_HEADER, ...blocks, EMPTY_LAST_BLOCK, trailer]);
}

/** Sends a reply, compressed if the client accepts that. It throws `Busy` as `makeRoomFor` does. */
export function sendPieces(response: Response, status: number, headers: OutgoingHttpHeaders, pieces: Piece[]): void {
  const length = pieces.reduce((sum, { bytes }) => sum + bytes.length, 0);
  makeRoomFor(response, length);
  const { req: request } = response;
  if (length >= SMALLEST_REPLY) response.vary('Accept-Encoding');

  if (length < SMALLEST_REPLY || !request.headers['accept-encoding'] || !request.acceptsEncodings('gzip')) {
    headers['Content-Length'] = length;
    response.writeHead(status, headers).cork();
    for (const { bytes } of pieces.slice(0, -1)) response.write(bytes);
    return void response.end(pieces.at(-1)?.bytes);
  }

  const send = (blocks: Buffer[]): void => {
    const body = gzipOf(pieces, blocks, length);
    response.writeHead(status, { 'Content-Encoding': 'gzip', 'Content-Length': body.length, ...headers }).end(body);
  };
  const blocks = pieces.map(({ deflated }) => deflated);
  if (blocks.every((block) => Buffer.isBuffer(block))) send(blocks);
  else
    Promise.all(blocks.map(async (block) => block))
      .then(send)
      .catch(() => response.destroy());
}
