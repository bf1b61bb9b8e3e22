/** An embedding at a byte a dimension, which is a quarter of the size, and hardly changes a similarity. */
export type Vector = Int8Array;

export function quantise(values: number[]): Vector {
  const largest = values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  return Int8Array.from(values, (value) => Math.round((127 * value) / largest));
}

/** The cosine of their angle. */
export function similarity(a: Vector, b: Vector): number {
  let [product, squaresOfA, squaresOfB] = [0, 0, 0];
  for (let at = 0; at < a.length; at += 1) {
    const x = a[at] ?? 0;
    const y = b[at] ?? 0;
    product += x * y;
    squaresOfA += x * x;
    squaresOfB += y * y;
  }
  return product / Math.sqrt(squaresOfA * squaresOfB);
}

/** Bytes reach SQL and collections as text. Several arrays of one length are stored end to end. */
export function toHex(arrays: Int8Array[]): string {
  return Buffer.concat(
    arrays.map(({ buffer, byteOffset, length }) => Buffer.from(buffer, byteOffset, length)),
  ).toString('hex');
}

export function fromHex(hex: string, length: number): Int8Array[] {
  const bytes = new Int8Array(Buffer.from(hex, 'hex'));
  return Array.from({ length: bytes.length / length }, (_, at) => bytes.subarray(at * length, (at + 1) * length));
}
