import { MAIL_STATUS } from '@askloom/sdk/contract';
import { Alert, Button, ButtonLink, isFailure, Link, Skeleton, useAddress, useLogIn } from '@askloom/sdk/ui';
import { useNavigate, useNotices, useSiteInfo, useTranslate, useUser } from '@askloom/sdk/ui';
import { useEffect, type ReactNode } from 'react';
import { refreshUser } from '../../runtime/log-in';
import { PATHS } from '../../runtime/paths';
import { useAppDispatch } from '../../runtime/store';
import { authApi } from '../../shared/account/auth-api';
import { AfterLink, MissingPassword } from './after-link';
import { AuthCard } from './auth-card';
import { useOnOpen } from './use-on-open';

const RECHECK_MS = 10_000;

export function ActivationPage(): ReactNode {
  const t = useTranslate();
  const navigate = useNavigate();
  const logIn = useLogIn();
  const user = useUser();
  const code = useAddress().query.get('code')?.slice(0, 500) || '-';
  const [activate, { error }] = authApi.useActivateMutation();
  const isDead = isFailure(error) && error.reason === 'error.email.verify_url_expired';

  useOnOpen(async () => {
    const { data: login } = await activate({ code });
    if (!login) return;
    await logIn(login);
    navigate(PATHS.activationSuccess, { replace: true });
  });
  // The failed page has an address only for members. A visitor is shown it here.
  useEffect(
    () => void (isDead && user && navigate(PATHS.activationFailed, { replace: true })),
    [isDead, user, navigate],
  );
  if (isDead) return <ActivationFailedPage />;
  return (
    <AuthCard title={t('auth.activation.working')}>
      {isFailure(error) ? <Alert tone="danger">{error.msg}</Alert> : <Skeleton rows={1} />}
    </AuthCard>
  );
}

export function ActivationSuccessPage(): ReactNode {
  const t = useTranslate();
  return (
    <AuthCard title={t('auth.activation.done', { site: useSiteInfo().general.name })}>
      <Alert tone="success">{t('auth.activation.done_message')}</Alert>
      <AfterLink />
    </AuthCard>
  );
}

export function ActivationFailedPage(): ReactNode {
  const t = useTranslate();
  const user = useUser();
  return (
    <AuthCard title={t('auth.activation.failed')}>
      <Alert tone="danger">{t('auth.activation.failed_message')}</Alert>
      <ButtonLink variant="primary" wide to={user ? PATHS.inactive : PATHS.login}>
        {t(user ? 'auth.activation.new_link' : 'auth.log_in')}
      </ButtonLink>
    </AuthCard>
  );
}

export function InactivePage(): ReactNode {
  const t = useTranslate();
  const dispatch = useAppDispatch();
  const { toast } = useNotices();
  const { can_send_mail: canSendMail, general } = useSiteInfo();
  const user = useUser();
  const email = user?.e_mail ?? '';
  const [resend, { isLoading }] = authApi.useResendActivationMutation();

  useEffect(() => {
    // The account may be activated elsewhere, by an admin or on a phone, and this page then moves on.
    const timer = setInterval(() => void dispatch(refreshUser()), RECHECK_MS);
    return () => clearInterval(timer);
  }, [dispatch]);

  const isVerified = user?.mail_status === MAIL_STATUS.verified;
  if (isVerified || !canSendMail) {
    return (
      <AuthCard title={t('auth.inactive.waiting')}>
        <Alert>
          {t(isVerified ? 'auth.inactive.approval' : 'auth.inactive.no_mail', { contact: general.contact_email })}
        </Alert>
        {isVerified && <MissingPassword />}
      </AuthCard>
    );
  }
  return (
    <AuthCard title={t('auth.inactive.title')}>
      <p>{t('auth.inactive.sent', { email })}</p>
      <Button
        wide
        busy={isLoading}
        onClick={() => void resend({}).then(({ error }) => error ?? toast(t('auth.inactive.resent')))}
      >
        {t('auth.inactive.resend')}
      </Button>
      <p>
        <Link to={PATHS.changeEmail}>{t('auth.inactive.wrong_address')}</Link>
      </p>
    </AuthCard>
  );
}
