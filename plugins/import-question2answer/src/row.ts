const ESCAPED: Record<string, string> = {
  0: '\0',
  b: '\b',
  n: '\n',
  r: '\r',
  t: '\t',
  Z: '\x1a',
  '%': '\\%',
  _: '\\_',
};

const HEX = /^\s*(?:_\w+\s*)?(?:0x|x'|UNHEX\(')([\da-f]*)/i;
const STRING_START = /^\s*(?:_\w+\s*|N)?(['"])/i;
const NULL = /^\s*NULL\s*$/i;
const ESCAPES: Record<string, RegExp> = { "'": /\\(.)|''/gs, '"': /\\(.)|""/gs };

/** Makes text of a string's bytes, by the character set that the dump declares. */
export type Decode = (bytes: Buffer) => string;

/** One row of an INSERT. A column that an older schema lacks reads as null. */
export class Row {
  constructor(
    readonly table: string,
    private readonly columns: ReadonlyMap<string, number>,
    private readonly values: string[],
    private readonly decode: Decode,
  ) {}

  private value(column: string): string {
    return this.values[this.columns.get(column) ?? -1] ?? 'NULL';
  }

  has(column: string): boolean {
    return !NULL.test(this.value(column));
  }

  /** Empty for null. */
  bytes(column: string): Buffer {
    const value = this.value(column);
    const [start, quote] = STRING_START.exec(value) ?? [];
    if (start && quote) {
      const written = value.slice(start.length, value.lastIndexOf(quote));
      const escapes = ESCAPES[quote] as RegExp;
      const plain = written.replace(escapes, (_escape, letter?: string) =>
        letter ? (ESCAPED[letter] ?? letter) : quote,
      );
      return Buffer.from(plain, 'latin1');
    }
    const hex = HEX.exec(value)?.[1];
    return hex === undefined ? Buffer.from(NULL.test(value) ? '' : value.trim(), 'latin1') : Buffer.from(hex, 'hex');
  }

  /** Empty for null. Ids are read with this too, since some have 64 bits and some are no numbers. */
  text(column: string): string {
    const bytes = this.bytes(column);
    // Hex holds the column's own bytes, which are always UTF-8.
    return (HEX.test(this.value(column)) ? bytes.toString() : this.decode(bytes)).replace(/\r\n?/g, '\n');
  }

  /** Zero for null. */
  number(column: string): number {
    return Number(this.value(column)) || Number(this.text(column)) || 0;
  }
}
