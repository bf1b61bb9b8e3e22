// What all parts of one conversion share.
import { type ArchiveRecord, wallClock } from '@askloom/sdk/server';

type Target = Omit<ArchiveRecord<'address'>, 'type' | 'path'>;

export class Conversion {
  readonly skipped = new Map<string, number>();
  private readonly momentOf: (shown: number) => number;

  constructor(timeZone = 'UTC') {
    this.momentOf = timeZone === 'UTC' ? (shown) => shown : wallClock(timeZone);
  }

  skip(what: string, count = 1): void {
    if (count > 0) this.skipped.set(what, (this.skipped.get(what) ?? 0) + count);
  }

  /** Of a DATETIME. Undefined for null, and for MySQL's zero date. */
  moment(written: string): string | undefined {
    const shown = Date.parse(`${written.replace(' ', 'T')}Z`);
    return shown > 0 ? new Date(this.momentOf(shown)).toISOString() : undefined;
  }

  /** Question2Answer writes a space in a name as a plus, and browsers as %20. */
  *addresses(start: string, name: string, target: Target): Generator<ArchiveRecord> {
    const encoded = encodeURIComponent(name.toWellFormed());
    for (const form of new Set([encoded, encoded.replaceAll('%20', '+')])) {
      yield { type: 'address', path: `/${start}/${form}`, ...target };
    }
  }
}
