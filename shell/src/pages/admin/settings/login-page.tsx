import { LIMITS, type LoginSettings } from '@askloom/sdk/contract';
import { CheckboxField, TextAreaField, TextField, useFormValues, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { joinSettingsOf, type JoinValues, whoMayJoin, WhoMayJoinFields } from '../../../shared/account/who-may-join';
import { SettingsPage, useFieldTexts } from './settings-page';

type Values = Omit<LoginSettings, 'allow_email_domains' | 'max_password_length'> &
  JoinValues & { max_password_length: string; wasPrivate: boolean };

const SWITCHES = [
  'allow_email_registrations',
  'require_email_verification',
  'allow_any_script_names',
  'allow_password_login',
];

const turnsPrivate = ({ login_required: isPrivate, wasPrivate }: Values): boolean => isPrivate && !wasPrivate;

function toValues(settings: LoginSettings): Values {
  const who = whoMayJoin(settings);
  return {
    ...settings,
    allow_email_domains: settings.allow_email_domains.join('\n'),
    max_password_length: String(settings.max_password_length),
    wasPrivate: settings.login_required,
    // To leave a private site open to anyone takes a choice.
    who_may_join: who === 'anyone' ? '' : who,
  };
}

function toInput(values: Values): LoginSettings {
  return {
    ...values,
    allow_email_domains: values.allow_email_domains.split('\n'),
    max_password_length: Number(values.max_password_length),
    ...(turnsPrivate(values) && joinSettingsOf(values)),
    ...(turnsPrivate(values) && values.who_may_join === 'domains' && { require_email_verification: true }),
  };
}

/** While the site is being made private, one question stands in for the three settings that answer it. */
function Joining(): ReactNode {
  const field = useFieldTexts('login');
  if (turnsPrivate(useFormValues<Values>())) return <WhoMayJoinFields />;
  return (
    <>
      <CheckboxField {...field('allow_new_registrations')} />
      <CheckboxField {...field('approve_new_members')} />
      <TextAreaField {...field('allow_email_domains')} rows={3} />
    </>
  );
}

export function LoginSettingsPage(): ReactNode {
  const field = useFieldTexts('login');
  return (
    <SettingsPage
      title={useTranslate()('admin.login.title')}
      path="admin/siteinfo/login"
      toValues={toValues}
      toInput={toInput}
      restartsOn={(settings) => settings.login_required}
    >
      {() => (
        <>
          <CheckboxField {...field('login_required')} />
          <Joining />
          {SWITCHES.map((name) => (
            <CheckboxField key={name} {...field(name)} />
          ))}
          <TextField {...field('max_password_length')} required range={LIMITS.longestPassword} />
        </>
      )}
    </SettingsPage>
  );
}
