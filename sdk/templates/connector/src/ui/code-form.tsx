import { Form, SubmitButton, TextField, useCall, useLogIn, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';

export function CodeForm(): ReactNode {
  const t = useTranslate();
  const call = useCall();
  const logIn = useLogIn();
  const submit = async (credentials: { code: string }): Promise<void> =>
    logIn(await call('POST connector/credentials', { slug_name: '__SLUG__', credentials }));

  return (
    <Form initial={{ code: '' }} onSubmit={submit}>
      <TextField name="code" type="password" label={t('code')} required />
      <SubmitButton wide>{t('submit')}</SubmitButton>
    </Form>
  );
}
