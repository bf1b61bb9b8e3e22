const LARGEST = 2 ** 31 - 1;
const TIME = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[+-]\d\d:\d\d)?$/;

/** One object of an export's file. A value that is left out, null or of the wrong kind reads as undefined. */
export class Row {
  constructor(
    private readonly values: Record<string, unknown>,
    private readonly onUnreadable: (key: string) => void,
  ) {}

  private read<Value>(key: string, convert: (text: string) => Value | undefined): Value | undefined {
    const given = this.values[key] ?? '';
    if (given === '') return undefined;
    const value = typeof given === 'string' || typeof given === 'number' ? convert(String(given)) : undefined;
    if (value === undefined) this.onUnreadable(key);
    return value;
  }

  has(key: string): boolean {
    return (this.values[key] ?? '') !== '';
  }

  text(key: string): string | undefined {
    const text = this.read(key, String);
    return text?.trim() ? text : undefined;
  }

  /** An enumeration, in lower case and without spaces or dashes. */
  word(key: string): string | undefined {
    return this.text(key)
      ?.toLowerCase()
      .replace(/[\s_-]/g, '');
  }

  integer(key: string): number | undefined {
    return this.read(key, (text) =>
      /^-?\d+$/.test(text) && Math.abs(Number(text)) <= LARGEST ? Number(text) : undefined,
    );
  }

  /** 0 stands for none. */
  id(key: string): number | undefined {
    return this.integer(key) || undefined;
  }

  time(key: string): string | undefined {
    return this.read(key, (text) => {
      const [, day, clock, zone = 'Z'] = TIME.exec(text) ?? [];
      const time = Date.parse(`${day}T${clock}${zone}`);
      return time > 0 && time < Date.UTC(9999, 0) ? new Date(time).toISOString() : undefined;
    });
  }

  /** Names between bars, as in `|java|build|`. */
  names(key: string): string[] {
    const given = this.values[key];
    const text = Array.isArray(given) ? given.filter((name) => typeof name === 'string').join('|') : this.text(key);
    return (text ?? '').split(/[|<>\s]+/).filter(Boolean);
  }
}
