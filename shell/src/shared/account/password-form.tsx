import { type CurrentUser, passwordLengthOf } from '@askloom/sdk/contract';
import {
  Form,
  type FormControls,
  SubmitButton,
  TextField,
  useNotices,
  useSiteInfo,
  useTranslate,
} from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { refreshUser } from '../../runtime/log-in';
import { useAppDispatch } from '../../runtime/store';
import { settingsApi } from './settings-api';

const BLANK = { old_pass: '', pass: '', again: '' };

/** `why` says why an account has no password. */
export function PasswordForm({ user, why }: { user: CurrentUser; why?: string }): ReactNode {
  const t = useTranslate();
  const length = passwordLengthOf(useSiteInfo().login);
  const dispatch = useAppDispatch();
  const { toast } = useNotices();
  const [save] = settingsApi.useSavePasswordMutation();

  const submit = async ({ old_pass, pass }: typeof BLANK, { reset }: FormControls<typeof BLANK>): Promise<void> => {
    await save({ old_pass, pass }).unwrap();
    reset(BLANK);
    toast(t('settings.account.password.done'));
    await dispatch(refreshUser());
  };
  const secret = { type: 'password', required: true, autoComplete: 'new-password' };
  return (
    <Form initial={BLANK} onSubmit={submit}>
      {user.have_password ? (
        <TextField
          {...secret}
          name="old_pass"
          label={t('settings.account.password.old')}
          autoComplete="current-password"
        />
      ) : (
        <p>{why ?? t('settings.account.password.none')}</p>
      )}
      <TextField
        {...secret}
        name="pass"
        label={t('settings.account.password.new')}
        help={t('settings.account.password.help', { ...length })}
        length={length}
      />
      <TextField
        {...secret}
        name="again"
        label={t('settings.account.password.again')}
        check={(typed, all) => (typed === all.pass ? undefined : t('settings.account.password.differ'))}
      />
      <SubmitButton>{t('settings.account.password.save')}</SubmitButton>
    </Form>
  );
}
