import type { Reply } from '@askloom/sdk/contract';
import { useUser } from '@askloom/sdk/ui';
import { api, read, write } from '../../runtime/api';

export const notificationStatusApi = api.injectEndpoints({
  endpoints: (build) => ({
    notificationStatus: read(build, 'GET notification/status', { tags: ['Viewer', 'NotificationStatus'], quiet: true }),
    markRead: write(build, 'PUT notification/read/state', { tags: ['NotificationStatus'], quiet: true }),
  }),
});

/** What is new for the member. Undefined for a visitor, and until it is known. */
export function useNotificationStatus(): Reply<'GET notification/status'> | undefined {
  const skip = useUser()?.status !== 'normal';
  const { data } = notificationStatusApi.useNotificationStatusQuery(undefined, { skip });
  return skip ? undefined : data;
}
