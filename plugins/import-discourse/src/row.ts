const ESCAPED: Record<string, string> = { b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' };

/** A line of a COPY block, with a character for each byte. A column that an older version lacks reads as null. */
export class Row {
  constructor(
    readonly table: string,
    private readonly columns: ReadonlyMap<string, number>,
    private readonly fields: string[],
  ) {}

  private field(column: string): string | undefined {
    const field = this.fields[this.columns.get(column) ?? -1];
    return field === '\\N' ? undefined : field;
  }

  /** Empty for null. It is a copy, so keeping it does not keep the part of the dump around it. */
  text(column: string): string {
    const text = Buffer.from(this.field(column) ?? '', 'latin1').toString();
    return text.replace(/\\(.)/g, (_escape, letter: string) => ESCAPED[letter] ?? letter);
  }

  /** Zero for null. */
  number(column: string): number {
    return Number(this.field(column) ?? 0);
  }

  has(column: string): boolean {
    return this.field(column) !== undefined;
  }

  is(column: string): boolean {
    return this.field(column) === 't';
  }

  /** Milliseconds, which take less memory than the text. */
  time(column: string): number | undefined {
    return Date.parse(`${this.field(column)?.replace(' ', 'T')}Z`) || undefined;
  }

  moment(column: string): string | undefined {
    return momentOf(this.time(column));
  }
}

const LAST_MOMENT = Date.UTC(9999, 0);

export const momentOf = (time: number | undefined): string | undefined =>
  time === undefined ? undefined : new Date(Math.min(time, LAST_MOMENT)).toISOString();
