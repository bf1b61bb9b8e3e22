import { foldText } from '@askloom/sdk/contract';
import { filterIn } from './filter-box';
import { pageIn } from './query-values';

/** For a list that comes whole: the page of it that the address names, among the items that match its `query`. */
export function pageOf<Item>(
  all: Item[],
  address: URLSearchParams,
  size: number,
  textsOf: (item: Item) => string[],
): { count: number; list: Item[] } {
  const wanted = foldText(filterIn(address, 'query') ?? '');
  const matches = all.filter((item) => textsOf(item).some((text) => foldText(text).includes(wanted)));
  const end = pageIn(address) * size;
  return { count: matches.length, list: matches.slice(end - size, end) };
}
