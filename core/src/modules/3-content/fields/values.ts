// What a field's value may be.
import { FIELD_LIMITS, type FieldType, type FieldValue, lengthOf } from '@askloom/sdk/contract';
import type { Field } from '../../../host';
import type { Message } from '../../../kernel/errors';
import { oneLine } from '../../../kernel/text';

/** No other day comes back from a Date as it went in. */
function isDay(text: string): boolean {
  return /^\d{4}-\d\d-\d\d$/.test(text) && new Date(text).toJSON()?.startsWith(text) === true;
}

const IS_OF_TYPE: Record<FieldType, (value: unknown) => boolean> = {
  text: (value) => typeof value === 'string',
  choice: (value) => typeof value === 'string',
  date: (value) => typeof value === 'string' && isDay(value),
  number: (value) => Number.isFinite(value),
  boolean: (value) => typeof value === 'boolean',
};

/** A stored value may be from before its field's type was changed. It is then kept, and not shown. */
export const fits = ({ type }: Field, value: unknown): value is FieldValue => IS_OF_TYPE[type](value);

const ANSWERS = new Map(Object.entries({ true: true, yes: true, false: false, no: false }));

/** What a typed value stands for, or null for none. It is returned as it is if it stands for nothing. */
export function valueOf({ type, choices = [] }: Field, given: FieldValue | null): FieldValue | null {
  if (typeof given === 'number' && (type === 'text' || type === 'choice')) return String(given);
  if (typeof given !== 'string') return given;
  const text = oneLine(given);
  const key = text.toLowerCase();
  if (text === '') return null;
  if (type === 'number') return /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/.test(key) ? Number(text) : text;
  if (type === 'boolean') return ANSWERS.get(key) ?? text;
  return choices.find((choice) => choice === given) ?? choices.find((choice) => choice.toLowerCase() === key) ?? text;
}

/** Why a field cannot have this value, if it cannot. */
export function problemWith(field: Field, value: FieldValue): Message | undefined {
  const { type, choices, min = -Infinity, max = Infinity } = field;
  if (choices && !choices.includes(value as string))
    return { key: 'validation.enum', values: { allowed: choices.join(', ') } };
  if (!fits(field, value)) return { key: `field.${type}` };

  const outside = (size: number, most: number, [low, high]: [string, string]): Message | undefined => {
    if (size < min) return { key: `validation.${low}`, values: { limit: min } };
    return size > most ? { key: `validation.${high}`, values: { limit: most } } : undefined;
  };
  if (typeof value === 'number') return outside(value, max, ['minimum', 'maximum']);
  if (type !== 'text') return undefined;
  return outside(lengthOf(String(value)), Math.min(max, FIELD_LIMITS.text), ['minLength', 'maxLength']);
}
