// `name:value`, as the lists' addresses hold it.
import type { FieldView } from '@askloom/sdk/contract';
import type { Translate } from '@askloom/sdk/ui';
import { formatValue } from './format-value';

export const ANY = '*';

export const isOrdered = ({ type }: FieldView): boolean => type === 'number' || type === 'date';

export const nameIn = (filter: string): string => filter.split(':', 1).join().toLowerCase();

/** The first page of a list, with these filters in place of those that it has. */
export function filteredPath(path: string, query: URLSearchParams, filters: string[]): string {
  const kept = [...query].filter(([key]) => key !== 'field' && key !== 'page');
  const next = new URLSearchParams([...kept, ...filters.map((filter) => ['field', filter])]);
  return next.size > 0 ? `${path}?${next.toString()}` : path;
}

/** Either end may be empty. */
export function rangeOf(from: string, to: string): string {
  if (from && to) return from === to ? from : `${from}..${to}`;
  return from ? `>=${from}` : to ? `<=${to}` : ANY;
}

const SIGNS: Record<string, string> = { '>=': '≥ ', '<=': '≤ ', '>': '> ', '<': '< ' };

/** What a filter asks of its field, in words. */
export function describeFilter(field: FieldView, filter: string, locale: string, t: Translate): string {
  const typed = filter.slice(field.name.length + 1);
  const format = (value: string): string => formatValue(field, value, locale, t);
  if (typed === ANY) return t('fields.filter.any');
  if (!isOrdered(field)) return format(typed);
  const [sign = ''] = /^[<>]=?/.exec(typed) ?? [];
  return (SIGNS[sign] ?? '') + typed.slice(sign.length).split('..').map(format).join(' – ');
}
