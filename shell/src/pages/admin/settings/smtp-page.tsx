import { LIMITS, type SmtpSettings } from '@askloom/sdk/contract';
import { CheckboxField, SelectField, TextField, useFormValues, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { useSettingOptions } from '../use-setting-options';
import { MailFailures } from './mail-failures';
import { SettingsPage, useFieldTexts } from './settings-page';

const SECRET = { type: 'password', autoComplete: 'new-password' } as const;

function LoginFields(): ReactNode {
  const t = useTranslate();
  const field = useFieldTexts('smtp');
  const options = useSettingOptions();
  const { auth_method: method } = useFormValues<Pick<SmtpSettings, 'auth_method'>>();
  return (
    <>
      <SelectField
        name="auth_method"
        label={t('admin.smtp.auth_method.label')}
        help={t(`admin.smtp.auth_method.help.${method}`)}
        options={options.auth_method}
      />
      <TextField {...field('smtp_username')} autoComplete="off" />
      {method === 'password' ? (
        <TextField {...field('smtp_password')} {...SECRET} />
      ) : (
        <>
          {method === 'microsoft' && <TextField {...field('oauth_tenant')} autoComplete="off" />}
          <TextField {...field('oauth_client_id')} autoComplete="off" />
          <TextField {...field('oauth_client_secret')} {...SECRET} />
          {method === 'google' && <TextField {...field('oauth_refresh_token')} {...SECRET} />}
          <TextField {...field('oauth_token_url')} autoComplete="off" />
        </>
      )}
    </>
  );
}

function Fields(): ReactNode {
  const options = useSettingOptions();
  const field = useFieldTexts('smtp');
  const { smtp_authentication: logsIn } = useFormValues<{ smtp_authentication: boolean }>();
  return (
    <>
      <TextField {...field('smtp_host')} />
      <TextField {...field('smtp_port')} required range={LIMITS.port} />
      <SelectField {...field('encryption')} options={options.encryption} />
      <CheckboxField {...field('smtp_authentication')} />
      {logsIn && <LoginFields />}
      <TextField {...field('from_email')} type="email" />
      <TextField {...field('from_name')} />
      <TextField {...field('test_email_recipient')} type="email" />
    </>
  );
}

export function SmtpPage(): ReactNode {
  return (
    <SettingsPage
      title={useTranslate()('admin.smtp.title')}
      lead={<MailFailures />}
      path="admin/setting/smtp"
      toValues={(settings) => ({ ...settings, smtp_port: String(settings.smtp_port), test_email_recipient: '' })}
      toInput={(values) => ({ ...values, smtp_port: Number(values.smtp_port) })}
    >
      {() => <Fields />}
    </SettingsPage>
  );
}
