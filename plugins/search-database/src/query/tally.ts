const BUCKETS = 4096;

/** A number and some bits for each of many keys, of which a search may touch ten or all. It is used again and again. */
export class Tally {
  scores = new Float32Array();
  bits = new Int32Array();
  /** How many keys have a score. */
  size = 0;
  private keys = new Uint32Array();

  /** Those that have a score, in the order in which they got it. */
  get touched(): Uint32Array {
    return this.keys.subarray(0, this.size);
  }

  /** Empties it, for keys below `capacity`. */
  reset(capacity: number): void {
    if (capacity > this.keys.length) {
      // Memory that is never written to costs nothing.
      this.scores = new Float32Array(2 * capacity);
      this.bits = new Int32Array(2 * capacity);
      this.keys = new Uint32Array(2 * capacity);
    } else {
      const { scores, bits, keys, size } = this;
      for (let index = 0; index < size; index += 1) scores[keys[index] ?? 0] = bits[keys[index] ?? 0] = 0;
    }
    this.size = 0;
  }

  /** Nothing happens unless it comes to more than 0. */
  add(key: number, score: number, bits: number): void {
    const before = this.scores[key] ?? 0;
    if (before === 0) {
      if (score <= 0) return;
      this.keys[this.size++] = key;
    }
    this.scores[key] = before + score;
    this.bits[key] = (this.bits[key] ?? 0) | bits;
  }

  /** Forgets the keys that fail a test. */
  keep(passes: (key: number) => boolean): void {
    const { scores, bits, keys, size } = this;
    this.size = 0;
    for (let index = 0; index < size; index += 1) {
      const key = keys[index] ?? 0;
      if (passes(key)) keys[this.size++] = key;
      else scores[key] = bits[key] = 0;
    }
  }

  /** The best keys, best first. Of equals, the higher goes first. */
  best(limit: number): number[] {
    const { scores, touched: keys } = this;
    const byScore = (a: number, b: number): number => (scores[b] ?? 0) - (scores[a] ?? 0) || b - a;
    if (keys.length <= limit) return Array.from(keys).sort(byScore);

    // Sorting them all would take longer than the rest of the search, so a histogram finds the cut.
    let highest = 0;
    for (let index = 0; index < keys.length; index += 1) highest = Math.max(highest, scores[keys[index] ?? 0] ?? 0);
    const counts = new Uint32Array(BUCKETS + 1);
    const scale = BUCKETS / highest;
    const bucketAt = (index: number): number => Math.floor((scores[keys[index] ?? 0] ?? 0) * scale);
    for (let index = 0; index < keys.length; index += 1) counts[bucketAt(index)] = (counts[bucketAt(index)] ?? 0) + 1;
    let [cut, room] = [BUCKETS, limit];
    while ((counts[cut] ?? 0) < room) room -= counts[cut--] ?? 0;

    const kept: number[] = [];
    for (let index = 0; index < keys.length; index += 1) if (bucketAt(index) >= cut) kept.push(keys[index] ?? 0);
    return kept.sort(byScore).slice(0, limit);
  }
}
