// A private site is only as private as its sign-up, so whatever makes a site private asks this.
import type { LoginSettings } from '@askloom/sdk/contract';
import { RadioField, TextAreaField, useFormValues, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';

const CHOICES = ['added', 'approved', 'domains', 'anyone'] as const;

export interface JoinValues {
  who_may_join: (typeof CHOICES)[number] | '';
  allow_email_domains: string;
}

type JoinSettings = Pick<LoginSettings, 'allow_new_registrations' | 'approve_new_members' | 'allow_email_domains'>;

/** A list of domains keeps nobody out unless addresses are confirmed. */
export function whoMayJoin(login: LoginSettings): (typeof CHOICES)[number] {
  if (!login.allow_new_registrations) return 'added';
  if (login.approve_new_members) return 'approved';
  return login.allow_email_domains.length > 0 && login.require_email_verification ? 'domains' : 'anyone';
}

export function joinSettingsOf({ who_may_join: who, allow_email_domains: domains }: JoinValues): JoinSettings {
  return {
    allow_new_registrations: who !== 'added',
    approve_new_members: who === 'approved',
    allow_email_domains: who === 'anyone' ? [] : domains.split('\n'),
  };
}

export function WhoMayJoinFields(): ReactNode {
  const t = useTranslate();
  const options = CHOICES.map((value) => ({ value, label: t(`join.${value}.label`), help: t(`join.${value}.help`) }));
  return (
    <>
      <RadioField name="who_may_join" label={t('join.question')} options={options} missing={t('join.missing')} />
      {useFormValues<JoinValues>().who_may_join === 'domains' && (
        <TextAreaField
          name="allow_email_domains"
          label={t('join.list.label')}
          help={t('join.list.help')}
          rows={2}
          required
        />
      )}
    </>
  );
}
