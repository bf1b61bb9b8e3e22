import { LIMITS } from '@askloom/sdk/contract';
import { CheckboxField, SelectField, TextField, useFormValues, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { SettingsPage, useFieldTexts } from './settings-page';

const ENCRYPTIONS = ['', 'SSL', 'TLS'];

function Fields(): ReactNode {
  const t = useTranslate();
  const field = useFieldTexts('smtp');
  const { smtp_authentication: logsIn } = useFormValues<{ smtp_authentication: boolean }>();
  return (
    <>
      <TextField {...field('smtp_host')} />
      <TextField {...field('smtp_port')} required range={LIMITS.port} />
      <SelectField
        {...field('encryption')}
        options={ENCRYPTIONS.map((value) => ({ value, label: t(`admin.smtp.encryption.${value || 'none'}`) }))}
      />
      <CheckboxField {...field('smtp_authentication')} />
      {logsIn && <TextField {...field('smtp_username')} autoComplete="off" />}
      {logsIn && <TextField {...field('smtp_password')} type="password" autoComplete="new-password" />}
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
      path="admin/setting/smtp"
      toValues={(settings) => ({ ...settings, smtp_port: String(settings.smtp_port), test_email_recipient: '' })}
      toInput={(values) => ({ ...values, smtp_port: Number(values.smtp_port) })}
    >
      {() => <Fields />}
    </SettingsPage>
  );
}
