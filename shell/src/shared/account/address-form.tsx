import { MAIL_STATUS } from '@askloom/sdk/contract';
import { Alert, Form, SubmitButton, TextField, useSiteInfo, useTranslate, useUser } from '@askloom/sdk/ui';
import { useState, type ReactNode } from 'react';
import { refreshUser } from '../../runtime/log-in';
import { useAppDispatch } from '../../runtime/store';
import { authApi } from './auth-api';

const BLANK = { e_mail: '', pass: '' };

/** Asks for a new address, which takes effect once its mailed link is followed. */
export function AddressForm(): ReactNode {
  const t = useTranslate();
  const user = useUser();
  const dispatch = useAppDispatch();
  const { can_send_mail: canSendMail, general } = useSiteInfo();
  const [change] = authApi.useChangeAddressMutation();
  const [sentTo, setSentTo] = useState<string>();
  if (!canSendMail) return <Alert>{t('auth.address.no_mail', { contact: general.contact_email })}</Alert>;

  return (
    <Form
      initial={BLANK}
      onSubmit={async (values, { reset }) => {
        await change(values).unwrap();
        setSentTo(values.e_mail.trim());
        reset(BLANK);
        // A mistyped address is corrected at once.
        await dispatch(refreshUser());
      }}
    >
      {sentTo && <Alert tone="success">{t('auth.address.sent', { email: sentTo })}</Alert>}
      <TextField name="e_mail" type="email" label={t('auth.address.new')} autoComplete="email" required />
      {user?.have_password && user.mail_status === MAIL_STATUS.verified && (
        <TextField
          name="pass"
          type="password"
          label={t('auth.address.password')}
          autoComplete="current-password"
          required
        />
      )}
      <SubmitButton>{t('auth.address.send')}</SubmitButton>
    </Form>
  );
}
