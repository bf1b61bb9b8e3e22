import type { Input } from '@askloom/sdk/contract';
import { filterIn } from '../../ui/filter-box';
import { pageIn } from '../../ui/query-values';

export const MEMBERS_PER_PAGE = 20;

export function membersInput(groupId: string, query: URLSearchParams): Input<'GET group/members'> {
  return { group_id: groupId, page: pageIn(query), page_size: MEMBERS_PER_PAGE, query: filterIn(query, 'query') };
}

/** Only the first page: each decision makes room on it for the next request. */
export function requestsInput(groupId: string): Input<'GET group/members'> {
  return { group_id: groupId, page_size: MEMBERS_PER_PAGE, requests: true };
}
