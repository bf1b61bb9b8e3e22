/** A small generator (xorshift) whose draws depend on its seed alone. */
export class Random {
  private state: number;

  constructor(seed: number) {
    this.state = Math.imul(seed + 1, 0x9e3779b1) || 1;
    // Neighbouring seeds start out alike, and drift apart within a few draws.
    for (let draw = 0; draw < 8; draw += 1) this.fraction();
  }

  /** From 0 up to, but never, 1. */
  fraction(): number {
    this.state ^= this.state << 13;
    this.state ^= this.state >>> 17;
    this.state ^= this.state << 5;
    return (this.state >>> 0) / 2 ** 32;
  }

  chance(probability: number): boolean {
    return this.fraction() < probability;
  }

  between(min: number, max: number): number {
    return min + Math.floor(this.fraction() * (max - min + 1));
  }

  /** Below `limit`, with 0 the likeliest and each next number rarer, as words are in real text (Zipf's law). */
  skewed(limit: number): number {
    return Math.floor((limit + 1) ** this.fraction()) - 1;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.between(0, items.length - 1)] as Item;
  }

  pickSkewed<Item>(items: readonly Item[]): Item {
    return items[this.skewed(items.length)] as Item;
  }

  several<Item>(count: number, make: () => Item): Item[] {
    return Array.from({ length: count }, make);
  }
}
