import type { SignedInUser } from '@askloom/sdk/contract';
import {
  Alert,
  formatDate,
  Skeleton,
  useAddress,
  useLogIn,
  useNavigate,
  useNotices,
  useSiteInfo,
  useTranslate,
  useUser,
} from '@askloom/sdk/ui';
import { type ReactNode, useCallback } from 'react';
import { PATHS } from '../../runtime/paths';
import { useAppSelector } from '../../runtime/store';
import { useLocale } from '../../ui/time';
import { SecondStepDialog } from '../../shared/second-factor/second-step-dialog';
import { AuthCard } from './auth-card';
import { useLogOut } from './use-log-out';
import { useOnOpen } from './use-on-open';

export function LogoutPage(): ReactNode {
  const navigate = useNavigate();
  const logOut = useLogOut();
  const next = useAddress().query.has('again') ? `${PATHS.login}?again` : PATHS.home;

  useOnOpen(async () => {
    await logOut();
    navigate(next, { replace: true });
  });
  return <Skeleton rows={1} />;
}

/** Where a login that happened elsewhere hands over its token, or the ticket with which it waits for a second factor. */
export function AuthLandingPage(): ReactNode {
  const navigate = useNavigate();
  const logIn = useLogIn();
  const { query } = useAddress();
  const { toast } = useNotices();
  const [token, ticket] = [query.get('access_token'), query.get('ticket')];
  const isReady = useAppSelector(({ session }) => session.ready);

  // The login page's guard sends a member on, to the inactive page or to where they were.
  useOnOpen(async () => {
    if (token) await logIn({ access_token: token });
    if (!ticket) navigate(token ? PATHS.login : PATHS.home, { replace: true });
  });
  const leave = useCallback(
    (outcome: SignedInUser | string) => {
      if (typeof outcome === 'string') toast(outcome, 'info');
      navigate(PATHS.login, { replace: true });
    },
    [toast, navigate],
  );
  if (ticket && isReady) return <SecondStepDialog ticket={ticket} onDone={leave} />;
  return <Skeleton rows={1} />;
}

export function SuspendedPage(): ReactNode {
  const t = useTranslate();
  const locale = useLocale();
  const { general, interface: display } = useSiteInfo();
  const end = useUser()?.suspended_until;
  return (
    <AuthCard title={t('auth.suspended.title')}>
      <Alert tone="danger">{t('auth.suspended.message', { contact: general.contact_email })}</Alert>
      {end ? <p>{t('auth.suspended.until', { date: formatDate(end, locale, display.time_zone, true) })}</p> : null}
    </AuthCard>
  );
}
