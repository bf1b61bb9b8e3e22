import { LIMITS } from '@askloom/sdk/contract';
import { Form, SubmitButton, TextField, useCall, useLogIn, useSiteInfo, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';

export function SignUpForm(): ReactNode {
  const t = useTranslate();
  const call = useCall();
  const logIn = useLogIn();
  const { login } = useSiteInfo();
  if (!login.allow_password_login || !login.allow_email_registrations) return null;

  const domains = login.allow_email_domains.join(', ');
  return (
    <Form
      initial={{ name: '', e_mail: '', pass: '' }}
      onSubmit={async (values) => logIn(await call('POST user/register/email', values))}
    >
      <TextField
        name="name"
        label={t('sign_up.name')}
        help={t('sign_up.name_help')}
        autoComplete="nickname"
        required
        length={LIMITS.name}
        autoFocus
      />
      <TextField
        name="e_mail"
        type="email"
        label={t('email')}
        help={domains && t('sign_up.domains', { domains })}
        autoComplete="email"
        required
      />
      <TextField
        name="pass"
        type="password"
        label={t('password')}
        help={t('password_help', LIMITS.password)}
        autoComplete="new-password"
        required
        length={LIMITS.password}
      />
      <SubmitButton wide>{t('sign_up.submit')}</SubmitButton>
    </Form>
  );
}
