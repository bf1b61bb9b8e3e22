import { SIGNATURE_BYTES } from './signature';

export const MAX_PASSAGES_PER_POST = 4;

/** With their keys, these take about 200 MB. */
const MAX_PASSAGES = 1_000_000;

// A passage's slot is a run of 32-bit words.
const [POST, PART, SPACE, IS_QUESTION, BITS] = [0, 1, 2, 3, 4];
const WORDS = SIGNATURE_BYTES / 4;
const SLOT = BITS + WORDS;

/** It grows by blocks, since one array would need twice its size for a moment. */
const BLOCK_SLOTS = 4096;

export interface IndexedPost {
  postId: number;
  spaceId: number;
  isQuestion: boolean;
  signatures: Int8Array[];
}

interface Scope {
  spaceIds: Set<number>;
  postIds?: Set<number>;
  onlyQuestions: boolean;
}

const keyOf = (postId: number, part: number): number => postId * MAX_PASSAGES_PER_POST + part;

const wordsOf = (signature: Int8Array): Int32Array => new Int32Array(signature.slice().buffer);

function countBits(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** The signatures of all passages, packed in memory and searched from end to end. */
export class SignatureIndex {
  private readonly blocks: Int32Array[] = [];
  private readonly slots = new Map<number, number>();

  /** Replaces what it has of the post. Without signatures, that removes it. */
  put({ postId, spaceId, isQuestion, signatures }: IndexedPost): void {
    for (let part = 0; part < MAX_PASSAGES_PER_POST; part += 1) {
      const key = keyOf(postId, part);
      const signature = signatures[part];
      const number = this.slots.get(key) ?? this.slots.size;
      if (!signature) {
        this.remove(key);
      } else if (number < MAX_PASSAGES) {
        this.slots.set(key, number);
        const slot = this.slotAt(number);
        slot.set([postId, part, spaceId, Number(isQuestion)]);
        slot.set(wordsOf(signature), BITS);
      }
    }
  }

  /** The posts whose signatures are nearest, nearest first. */
  nearest(signature: Int8Array, { spaceIds, postIds, onlyQuestions }: Scope, limit: number): number[] {
    const query = wordsOf(signature);
    const kept = limit * MAX_PASSAGES_PER_POST;
    let best: { postId: number; distance: number }[] = [];
    let bound = Infinity;
    const trim = (): void => {
      best = best.sort((a, b) => a.distance - b.distance).slice(0, kept);
      bound = best[kept - 1]?.distance ?? bound;
    };

    for (const [number, block] of this.blocks.entries()) {
      const end = Math.min(BLOCK_SLOTS, this.slots.size - number * BLOCK_SLOTS) * SLOT;
      for (let at = 0; at < end; at += SLOT) {
        const postId = block[at + POST] ?? 0;
        if ((onlyQuestions && !block[at + IS_QUESTION]) || postIds?.has(postId) === false) continue;
        let distance = 0;
        for (let word = 0; word < WORDS; word += 1)
          distance += countBits((block[at + BITS + word] ?? 0) ^ (query[word] ?? 0));
        if (distance < bound && spaceIds.has(block[at + SPACE] ?? 0)) best.push({ postId, distance });
      }
      if (best.length > 2 * kept) trim();
    }
    trim();
    return [...new Set(best.map(({ postId }) => postId))].slice(0, limit);
  }

  /** The last slot fills the gap. */
  private remove(key: number): void {
    const number = this.slots.get(key);
    if (number === undefined) return;
    const last = this.slotAt(this.slots.size - 1);
    this.slotAt(number).set(last);
    this.slots.set(keyOf(last[POST] ?? 0, last[PART] ?? 0), number);
    this.slots.delete(key);
  }

  private slotAt(number: number): Int32Array {
    const block = (this.blocks[Math.floor(number / BLOCK_SLOTS)] ??= new Int32Array(BLOCK_SLOTS * SLOT));
    const at = (number % BLOCK_SLOTS) * SLOT;
    return block.subarray(at, at + SLOT);
  }
}
