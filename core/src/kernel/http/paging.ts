import type { PageRange } from '../database';
import { Refusal } from '../errors';

export function pageRange(input: { page?: number; page_size?: number }, defaultSize = 10): PageRange {
  return { page: input.page ?? 1, size: input.page_size ?? defaultSize };
}

/** The first page always exists, even when it is empty. */
export function requirePageExists({ page, size }: PageRange, count: number): void {
  if (page > 1 && (page - 1) * size >= count) {
    throw new Refusal('base.request_format_error', { status: 404, message: { key: 'validation.past_the_end' } });
  }
}
