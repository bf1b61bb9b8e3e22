import type { FieldValue, FieldView } from '@askloom/sdk/contract';
import { formatDate, type Translate } from '@askloom/sdk/ui';

/** A value in the reader's language. What does not fit the field's type, as may be in an address, stays as it is. */
export function formatValue(field: FieldView, value: FieldValue, locale: string, t: Translate): string {
  const text = String(value);
  if (field.type === 'boolean' && /^(true|false)$/.test(text)) return t(text === 'true' ? 'fields.yes' : 'fields.no');
  // Without separators, since a number may be a year, a build or a ticket.
  if (field.type === 'number' && Number.isFinite(+text))
    return Number(text).toLocaleString(locale, { maximumFractionDigits: 20, useGrouping: false });
  // A day is the same everywhere, so it is read and written in one zone.
  const time = field.type === 'date' ? Date.parse(`${text}T00:00:00Z`) : NaN;
  if (!Number.isNaN(time)) return formatDate(time / 1000, locale, 'UTC');
  return field.choices.find((choice) => choice.value === text)?.label ?? text;
}
