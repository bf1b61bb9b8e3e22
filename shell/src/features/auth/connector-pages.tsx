// The shell has no form for logging in or signing up. Connector plugins bring them.
import type { SlotName } from '@askloom/sdk/contract';
import { Alert, Link, useSiteInfo, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { PATHS } from '../../app/paths';
import { Slot, useFillers } from '../../plugins/slot';
import { AuthCard } from './auth-card';

function Forms({ slot, offered = true }: { slot: SlotName; offered?: boolean }): ReactNode {
  const t = useTranslate();
  const fillers = useFillers(slot);
  return offered && fillers.length > 0 ? (
    <Slot name={slot} essential />
  ) : (
    <Alert>{t(`auth.not_offered.${slot}`)}</Alert>
  );
}

function BackToLogin({ prompt }: { prompt?: string }): ReactNode {
  return (
    <p>
      {prompt} <Link to={PATHS.login}>{useTranslate()('auth.log_in')}</Link>
    </p>
  );
}

export function LoginPage(): ReactNode {
  const t = useTranslate();
  const { general, login } = useSiteInfo();
  const canSignUp = useFillers('sign-up').length > 0 && login.allow_new_registrations;
  return (
    <AuthCard title={t('auth.log_in_to', { site: general.name })}>
      <Forms slot="login" />
      {canSignUp && (
        <p>
          {t('auth.no_account')} <Link to={PATHS.signUp}>{t('auth.sign_up')}</Link>
        </p>
      )}
    </AuthCard>
  );
}

export function SignUpPage(): ReactNode {
  const t = useTranslate();
  const { general, login } = useSiteInfo();
  return (
    <AuthCard title={t('auth.join', { site: general.name })}>
      <Forms slot="sign-up" offered={login.allow_email_registrations && login.allow_password_login} />
      <BackToLogin prompt={t('auth.have_account')} />
    </AuthCard>
  );
}

export function RecoveryPage(): ReactNode {
  return (
    <AuthCard title={useTranslate()('auth.recover')}>
      <Forms slot="account-recovery" offered={useSiteInfo().login.allow_password_login} />
      <BackToLogin />
    </AuthCard>
  );
}

export function ResetPage(): ReactNode {
  return (
    <AuthCard title={useTranslate()('auth.new_password')}>
      <Forms slot="password-reset" offered={useSiteInfo().login.allow_password_login} />
    </AuthCard>
  );
}
