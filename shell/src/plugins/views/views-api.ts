import type { Input, Reply } from '@askloom/sdk/contract';
import { useEffect } from 'react';
import { api, read } from '../../runtime/api';

export type View = Reply<'GET plugin/view'>;

export const viewsApi = api.injectEndpoints({
  endpoints: (build) => ({
    view: read(build, 'GET plugin/view', { tags: ['Viewer', 'Plugins'], quiet: true }),
  }),
});

const FAILED: View = { status: 'failed', html: '' };
const FRESH_SECONDS = 5;

/** Undefined while it is on its way, as it also is when it came too late for the first HTML. */
export function useView(input: Input<'GET plugin/view'>): View | undefined {
  const { currentData, error, refetch } = viewsApi.useViewQuery(input, { refetchOnMountOrArgChange: FRESH_SECONDS });
  const isLate = currentData?.status === 'late';
  useEffect(() => void (isLate && refetch()), [isLate, refetch]);
  return (isLate ? undefined : currentData) ?? (error ? FAILED : undefined);
}
