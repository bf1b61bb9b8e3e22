import { isFailure, useSiteInfo, useUser } from '@askloom/sdk/ui';
import { useEffect } from 'react';
import { api } from '../../runtime/api';
import { refreshUser } from '../../runtime/log-in';
import { useAppDispatch } from '../../runtime/store';
import { notificationStatusApi } from '../../shared/notifications/status';

const POLL_MS = 3000;

/** Keeps the status fresh while the tab is on show. Mounted once, for an active member. */
export function useNotificationPoll(): void {
  const dispatch = useAppDispatch();
  const { maintenance } = useSiteInfo();
  const isAdmin = useUser()?.is_admin;
  const { data, error, refetch } = notificationStatusApi.useNotificationStatusQuery();

  useEffect(() => {
    const poll = (): void => void (document.hidden || refetch());
    const timer = setInterval(poll, POLL_MS);
    document.addEventListener('visibilitychange', poll);
    return () => {
      clearInterval(timer);
      document.removeEventListener('visibilitychange', poll);
    };
  }, [refetch]);

  // An open tab follows the site into maintenance and out of it.
  const isClosed = isFailure(error) && error.reason === 'error.site.maintenance';
  const isBehind = isClosed !== (maintenance && !isAdmin);
  useEffect(() => void (isBehind && dispatch(api.util.invalidateTags(['Site']))), [isBehind, dispatch]);

  // A new achievement has moved their reputation, a 403 means that staff have changed their status, and a 401 that
  // their login has ended elsewhere.
  const isTurnedAway = isFailure(error) && [401, 403].includes(error.code);
  const achievements = data?.achievement;
  useEffect(() => {
    if (isTurnedAway || achievements) void dispatch(refreshUser());
  }, [isTurnedAway, achievements, dispatch]);
}
