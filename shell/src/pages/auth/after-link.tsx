import { ButtonLink, useSiteInfo, useTranslate, useUser } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { PATHS } from '../../runtime/paths';
import { PasswordForm } from '../../shared/account/password-form';

function useLacksPassword(): boolean {
  const takesPasswords = useSiteInfo().login.allow_password_login;
  return useUser()?.have_password === false && takesPasswords;
}

/** An account that was activated in another browser than that of its sign-up has lost its password. */
export function MissingPassword(): ReactNode {
  const t = useTranslate();
  const user = useUser();
  return useLacksPassword() && user && <PasswordForm user={user} why={t('auth.activation.choose_password')} />;
}

/** The way on after a mailed link has logged someone in. */
export function AfterLink(): ReactNode {
  const t = useTranslate();
  return (
    <>
      <MissingPassword />
      <ButtonLink variant={useLacksPassword() ? 'plain' : 'primary'} wide to={PATHS.home}>
        {t('auth.activation.continue')}
      </ButtonLink>
    </>
  );
}
