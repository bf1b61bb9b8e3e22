import { Skeleton, useAddress, useNavigate, useSiteInfo, useUser } from '@askloom/sdk/ui';
import { useEffect, useEffectEvent, type ReactNode } from 'react';
import { siteApi } from '../../runtime/site-api';
import { ErrorPage } from '../../ui/error-page';
import { useBoot } from '../../runtime/boot';
import { activated, site } from '../../runtime/guards';
import { switchToken } from '../../runtime/log-in';
import { isOnTheWayIn, PATHS } from '../../runtime/paths';
import { RETURN_KEY } from '../../runtime/session';
import { useAppDispatch, useAppSelector } from '../../runtime/store';
import { useRoute } from '../../runtime/route';
import { MaintenancePage } from './maintenance-page';

/** Shows the page if the site's guard and the route's own let the visit in. */
export function Guarded({ children }: { children: ReactNode }): ReactNode {
  const { storage, describePage, basePath } = useBoot();
  const { path, query } = useAddress();
  const navigate = useNavigate();
  const dispatch = useAppDispatch();
  const { ready, token } = useAppSelector(({ session }) => session);
  const { error: userUnknown } = siteApi.useCurrentUserQuery();
  const { guard } = useRoute();

  const returnTo = (ready && storage.read<string>(RETURN_KEY)) || PATHS.home;
  const { login, maintenance, general, has_old_addresses: hasMoved } = useSiteInfo();
  const navigation = { user: useUser(), login, path, returnTo };
  const isClosed = maintenance && !navigation.user?.is_admin && (path === PATHS.signUp || !isOnTheWayIn(path));
  const redirect = isClosed ? undefined : (site(navigation) ?? guard?.(navigation));
  const here = query.size > 0 ? `${path}?${query.toString()}` : path;
  // The token may well be good, so its holder is not sent to log in again.
  const isStuck = redirect === PATHS.login && token !== '' && ready && userUnknown !== undefined;

  // Whichever page leads to a login is the one to come back to, until a member arrives anywhere.
  const isOutside = activated(navigation) !== undefined;
  const isDestination = ready && !isOnTheWayIn(path) && path !== PATHS.forbidden;
  const onArrival = useEffectEvent(() => isOutside || storage.write(RETURN_KEY, undefined));
  useEffect(() => void (isDestination && onArrival()), [isDestination, here]);
  useEffect(
    () => void (isDestination && isOutside && storage.write(RETURN_KEY, here)),
    [isDestination, isOutside, here, storage],
  );

  // Only the server knows where an imported site's address leads, and it tells only someone who may read that.
  const asksServer = hasMoved && redirect === returnTo && returnTo !== PATHS.home;
  useEffect(() => {
    if (!ready || !redirect || redirect === PATHS.forbidden || isStuck) return;
    if (asksServer) location.replace(basePath + redirect);
    else navigate(redirect, { replace: true });
  }, [ready, redirect, isStuck, here, navigate, asksServer, basePath]);

  if (isClosed) return <MaintenancePage />;
  if (isStuck) return <ErrorPage status={500} onRetry={() => void dispatch(switchToken(token))} />;
  if (redirect === PATHS.forbidden) return <ErrorPage status={403} />;
  if (redirect === PATHS.suspended || redirect === PATHS.inactive) describePage?.({ title: general.name, status: 403 });
  return redirect ? <Skeleton /> : children;
}
