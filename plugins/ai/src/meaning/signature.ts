// A signature has one bit for each of some random directions, which says whether a vector points along it or against it.
// The share of bits in which two signatures differ estimates their vectors' angle, however many dimensions those have.
import { createHash } from 'node:crypto';
import type { Vector } from './vectors';

export const SIGNATURE_BYTES = 128;

const BITS = SIGNATURE_BYTES * 8;
const LONGEST = 8192;

/** Random signs for each round. Stored signatures depend on them, so they must never change. */
const ROUNDS = ['first', 'second'].map((seed) =>
  Int8Array.from(createHash('shake256', { outputLength: LONGEST }).update(seed).digest(), (byte) =>
    byte & 1 ? 1 : -1,
  ),
);

/** The fast Walsh-Hadamard transform, in place. After random signs, it is a cheap random rotation. */
function mix(values: Float64Array): void {
  for (let span = 1; span < values.length; span *= 2) {
    for (let start = 0; start < values.length; start += 2 * span) {
      for (let at = start; at < start + span; at += 1) {
        const a = values[at] ?? 0;
        const b = values[at + span] ?? 0;
        values[at] = a + b;
        values[at + span] = a - b;
      }
    }
  }
}

export function signatureOf(vector: Vector): Int8Array {
  const values = new Float64Array(2 ** Math.ceil(Math.log2(Math.max(vector.length, BITS))));
  values.set(vector);
  for (const signs of ROUNDS) {
    values.forEach((value, at) => (values[at] = value * (signs[at] ?? 0)));
    mix(values);
  }
  return Int8Array.from({ length: SIGNATURE_BYTES }, (_, byte) =>
    values.subarray(byte * 8, byte * 8 + 8).reduce((bits, value) => (bits << 1) | Number(value > 0), 0),
  );
}
