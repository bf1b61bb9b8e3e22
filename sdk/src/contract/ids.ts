const TYPE_CODES = { question: 1, answer: 2, tag: 3, comment: 7 } as const;

const ALL_CODES = { ...TYPE_CODES, report: 8, badge: 9, badge_award: 10 } as const;

/** The types of content. */
export type ObjectType = keyof typeof TYPE_CODES;

/** Everything that has a wire id of the two forms. */
export type IdType = keyof typeof ALL_CODES;

/** A thing as the server knows it: by its type and a plain integer key. */
export interface ObjectRef {
  type: ObjectType;
  id: number;
}

/** The largest key that both databases hold in an integer column. */
export const MAX_KEY = 2 ** 31 - 1;

const DIGITS = '0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ';
const SHORT_OFFSET = 100;

function toShort(value: number): string {
  let text = '';
  for (let rest = value + SHORT_OFFSET; rest > 0; rest = Math.floor(rest / DIGITS.length)) {
    text += DIGITS.charAt(rest % DIGITS.length);
  }
  return text;
}

function fromShort(text: string): number {
  const digits = Array.from(text, (digit) => DIGITS.indexOf(digit));
  return digits.reduceRight((value, digit) => value * DIGITS.length + digit, 0) - SHORT_OFFSET;
}

/** The 17-digit wire form: `1`, three digits for the type and thirteen for the key. */
export function longId(type: IdType, id: number): string {
  return `1${String(ALL_CODES[type]).padStart(3, '0')}${String(id).padStart(13, '0')}`;
}

/** The short wire form: type, then key, each plus 100 in base 62 with the lowest digit first. */
export function shortId(type: IdType, id: number): string {
  return toShort(ALL_CODES[type]) + toShort(id);
}

/** The key in a wire id of the given type, in either form, or undefined when it is anything else. */
export function keyOf(type: IdType, text: string): number | undefined {
  if (!/^[0-9A-Za-z]{3,17}$/.test(text)) return undefined;
  const [code, id] = /^1\d{16}$/.test(text)
    ? [Number(text.slice(1, 4)), Number(text.slice(4))]
    : [fromShort(text.slice(0, 2)), fromShort(text.slice(2))];
  return code === ALL_CODES[type] && id >= 1 && id <= MAX_KEY ? id : undefined;
}

/** Reads the id of any content. Text that can name none gives undefined. */
export function parseId(text: string): ObjectRef | undefined {
  for (const type of Object.keys(TYPE_CODES) as ObjectType[]) {
    const id = keyOf(type, text);
    if (id) return { type, id };
  }
  return undefined;
}
