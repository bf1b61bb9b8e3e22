// A posting says that a post has a term, and how often. It is one number: the post's place, and the count in its lowest byte.
import type { IndexedPost } from './inverted';

export const posting = (place: number, count: number): number => place * 256 + Math.min(count, 255);
export const placeIn = (posting: number): number => posting >>> 8;
export const countIn = (posting: number): number => posting & 255;

const POSTING_BYTES = 3;

/** The places that a stored posting has room for. */
export const MOST_POSTS_IN_SEGMENT = 2 ** 16;

/** As base64, since values go to the database as JSON. */
export function encodePostings(postings: number[]): string {
  const bytes = Buffer.allocUnsafe(POSTING_BYTES * postings.length);
  postings.forEach((one, index) => bytes.writeUIntLE(one, POSTING_BYTES * index, POSTING_BYTES));
  return bytes.toString('base64');
}

/** Writes them to the start of `into`, with `firstPlace` added to their places, and gives their number. */
export function decodePostings(data: string, firstPlace: number, into: Uint32Array): number {
  const bytes = Buffer.from(data, 'base64');
  const size = bytes.length / POSTING_BYTES;
  const shift = posting(firstPlace, 0);
  // `readUIntLE` takes nine times as long.
  for (let index = 0, at = 0; index < size; index += 1, at += POSTING_BYTES)
    into[index] = shift + ((bytes[at] ?? 0) | ((bytes[at + 1] ?? 0) << 8) | ((bytes[at + 2] ?? 0) << 16));
  return size;
}

/** A segment's posts are stored beside its postings, under a term that no text has. */
export const POSTS_TERM = '!';

const POST_BYTES = 16;

export function encodePosts(posts: IndexedPost[]): string {
  const bytes = Buffer.alloc(POST_BYTES * posts.length);
  posts.forEach(({ id, questionId, spaceId, length, isListed }, index) => {
    for (const [field, value] of [id, questionId, spaceId, 2 * length + isListed].entries())
      bytes.writeUInt32LE(value, POST_BYTES * index + 4 * field);
  });
  return bytes.toString('base64');
}

export function* decodePosts(data: string): Generator<IndexedPost> {
  const bytes = Buffer.from(data, 'base64');
  for (let at = 0; at < bytes.length; at += POST_BYTES) {
    const last = bytes.readUInt32LE(at + 12);
    yield {
      id: bytes.readUInt32LE(at),
      questionId: bytes.readUInt32LE(at + 4),
      spaceId: bytes.readUInt32LE(at + 8),
      length: last >>> 1,
      isListed: last & 1 ? 1 : 0,
    };
  }
}
