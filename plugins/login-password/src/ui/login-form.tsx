import { Form, Link, SubmitButton, TextField, useCall, useLogIn, useSiteInfo, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';

export function LoginForm(): ReactNode {
  const t = useTranslate();
  const call = useCall();
  const logIn = useLogIn();
  if (!useSiteInfo().login.allow_password_login) return null;

  return (
    <Form
      initial={{ e_mail: '', pass: '' }}
      onSubmit={async (values) => logIn(await call('POST user/login/email', values))}
    >
      <TextField name="e_mail" type="email" label={t('email')} autoComplete="username" required autoFocus />
      <TextField
        name="pass"
        type="password"
        label={t('password')}
        autoComplete="current-password"
        required
        help={<Link to="/users/account-recovery">{t('login.forgot')}</Link>}
      />
      <SubmitButton wide>{t('login.submit')}</SubmitButton>
    </Form>
  );
}
