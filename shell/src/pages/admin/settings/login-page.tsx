import { CheckboxField, TextAreaField, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { SettingsPage, useFieldTexts } from './settings-page';

const SWITCHES = [
  'allow_new_registrations',
  'allow_email_registrations',
  'require_email_verification',
  'approve_new_members',
  'allow_password_login',
  'login_required',
];

export function LoginSettingsPage(): ReactNode {
  const field = useFieldTexts('login');
  return (
    <SettingsPage
      title={useTranslate()('admin.login.title')}
      path="admin/siteinfo/login"
      toValues={(settings) => ({ ...settings, allow_email_domains: settings.allow_email_domains.join('\n') })}
      toInput={(values) => ({ ...values, allow_email_domains: values.allow_email_domains.split('\n') })}
    >
      {() => (
        <>
          {SWITCHES.map((name) => (
            <CheckboxField key={name} {...field(name)} />
          ))}
          <TextAreaField {...field('allow_email_domains')} rows={3} />
        </>
      )}
    </SettingsPage>
  );
}
