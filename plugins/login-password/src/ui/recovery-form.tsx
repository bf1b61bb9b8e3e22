import { Alert, Form, SubmitButton, TextField, useCall, useSiteInfo, useTranslate } from '@askloom/sdk/ui';
import { useState, type ReactNode } from 'react';

export function RecoveryForm(): ReactNode {
  const t = useTranslate();
  const call = useCall();
  const { can_send_mail: canSendMail, general } = useSiteInfo();
  const [sentTo, setSentTo] = useState('');

  if (!canSendMail) return <Alert tone="warning">{t('recovery.no_mail', { contact: general.contact_email })}</Alert>;
  if (sentTo) return <Alert tone="success">{t('recovery.sent', { email: sentTo })}</Alert>;

  const send = async (values: { e_mail: string }): Promise<void> => {
    await call('POST user/password/reset', values);
    setSentTo(values.e_mail);
  };
  return (
    <Form initial={{ e_mail: '' }} onSubmit={send}>
      <TextField
        name="e_mail"
        type="email"
        label={t('email')}
        help={t('recovery.help')}
        autoComplete="username"
        required
        autoFocus
      />
      <SubmitButton wide>{t('recovery.submit')}</SubmitButton>
    </Form>
  );
}
