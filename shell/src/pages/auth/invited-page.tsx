import type { Reply } from '@askloom/sdk/contract';
import { Alert, Button, isFailure, Link, Skeleton, useAddress, useNavigate } from '@askloom/sdk/ui';
import { useNotices, useSiteInfo, useTranslate, useUser } from '@askloom/sdk/ui';
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { PATHS } from '../../runtime/paths';
import { authApi } from '../../shared/account/auth-api';
import { useHasForm } from '../../shared/account/login-methods';
import { AuthCard } from './auth-card';
import { useLogOut } from './use-log-out';
import { useOnOpen } from './use-on-open';
import { LoginMethods } from './ways-in';

interface Opened {
  code: string;
  invite: Reply<'POST join-invite/open'>;
}

/** Where passwords are off, signing up and logging in are the same ways in. */
function WaysIn({ code, invite }: Opened): ReactNode {
  const t = useTranslate();
  const hasForm = useHasForm('sign-up');
  const [hasAccount, setHasAccount] = useState(false);
  return (
    <>
      <LoginMethods slot={hasForm && !hasAccount ? 'sign-up' : 'login'} invite={{ code, email: invite.e_mail }} />
      {hasForm && (
        <Button wide onClick={() => setHasAccount(!hasAccount)}>
          {t(hasAccount ? 'auth.invited.new' : 'auth.invited.existing')}
        </Button>
      )}
    </>
  );
}

function Invitation({ code, invite }: Opened): ReactNode {
  const t = useTranslate();
  const navigate = useNavigate();
  const { toast } = useNotices();
  const user = useUser();
  const logOut = useLogOut();
  const [wasVisitor, setWasVisitor] = useState(!user);
  if (!user && !wasVisitor) setWasVisitor(true);
  const [accept, { error, isLoading }] = authApi.useAcceptInviteMutation();

  const join = async (): Promise<void> => {
    const { error: refusal } = await accept({ code });
    // Signing up has accepted it already, which may have used it up.
    if (refusal && !(wasVisitor && isFailure(refusal) && refusal.reason === 'error.invite.lapsed')) return;
    if (!wasVisitor) toast(t('auth.invited.accepted'));
    // The login page's guard sends a member on.
    navigate(PATHS.login, { replace: true });
  };
  const onLogin = useEffectEvent(join);
  const hasLoggedIn = wasVisitor && user !== null;
  useEffect(() => void (hasLoggedIn && onLogin()), [hasLoggedIn]);

  if (hasLoggedIn && !error) return <Skeleton rows={1} />;
  const isForOther = user && invite.e_mail && invite.e_mail.toLowerCase() !== user.e_mail.toLowerCase();
  return (
    <>
      <p>
        {t('auth.invited.by', { name: invite.inviter })}{' '}
        {invite.groups.length > 0 &&
          t('auth.invited.groups', { count: invite.groups.length, names: invite.groups.join(', ') })}
      </p>
      {!user && <WaysIn code={code} invite={invite} />}
      {isForOther && (
        <>
          <Alert tone="warning">
            {t('auth.invited.other', { email: invite.e_mail ?? '', name: user.display_name })}
          </Alert>
          <Button wide onClick={() => void logOut()}>
            {t('auth.log_out')}
          </Button>
        </>
      )}
      {user && !isForOther && (
        <>
          {isFailure(error) && <Alert tone="danger">{error.msg}</Alert>}
          <Button wide variant="primary" busy={isLoading} onClick={() => void join()}>
            {t('auth.invited.accept', { name: user.display_name })}
          </Button>
        </>
      )}
    </>
  );
}

export function InvitedPage(): ReactNode {
  const t = useTranslate();
  const code = useAddress().query.get('code')?.slice(0, 500) || '-';
  const [open, { data: invite, error }] = authApi.useOpenInviteMutation();
  useOnOpen(async () => void (await open({ code })));
  return (
    <AuthCard title={t('auth.join', { site: useSiteInfo().general.name })}>
      {invite && <Invitation code={code} invite={invite} />}
      {!invite && !error && <Skeleton rows={1} />}
      {isFailure(error) && (
        <>
          <Alert tone="danger">{error.msg}</Alert>
          <p>
            {t('auth.have_account')} <Link to={PATHS.login}>{t('auth.log_in')}</Link>
          </p>
        </>
      )}
    </AuthCard>
  );
}
