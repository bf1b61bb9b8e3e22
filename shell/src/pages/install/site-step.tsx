import { LIMITS, type SiteInput } from '@askloom/sdk/contract';
import { CheckboxField, Form, RadioField, SubmitButton, TextField, useFormValues, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { joinSettingsOf, type JoinValues, WhoMayJoinFields } from '../../shared/account/who-may-join';
import { REACHED_AT, useInstallCall } from './install-call';

const LEVELS = [1, 2, 3];

type Values = Omit<SiteInput, 'allow_email_domains'> & JoinValues;

function Joining(): ReactNode {
  return useFormValues<Values>().login_required && <WhoMayJoinFields />;
}

export function SiteStep({ language, onDone }: { language: string; onDone: (siteUrl: string) => void }): ReactNode {
  const t = useTranslate();
  const call = useInstallCall();
  const field = (name: string): { name: string; label: string; help: string } => ({
    name,
    label: t(`install.site.${name}.label`),
    help: t(`install.site.${name}.help`, LIMITS.password),
  });

  const initial: Values = {
    lang: language,
    site_name: '',
    site_url: REACHED_AT,
    contact_email: '',
    login_required: false,
    who_may_join: '',
    allow_email_domains: '',
    privilege_level: 2,
    name: '',
    email: '',
    password: '',
  };
  const install = async ({ who_may_join, allow_email_domains, ...site }: Values): Promise<void> => {
    const domains = who_may_join === 'domains' ? allow_email_domains : '';
    const joining = site.login_required && joinSettingsOf({ who_may_join, allow_email_domains: domains });
    await call('POST installation/base-info', { ...site, ...joining });
    onDone(site.site_url.trim().replace(/\/?$/, '/'));
  };
  const levels = LEVELS.map((value) => ({
    value,
    label: t(`install.site.levels.${value}.label`),
    help: t(`install.site.levels.${value}.help`),
  }));

  return (
    <Form initial={initial} onSubmit={install}>
      <TextField {...field('site_name')} required length={LIMITS.siteName} autoFocus />
      <TextField {...field('site_url')} type="url" required length={LIMITS.siteUrl} />
      <TextField {...field('contact_email')} type="email" required />
      <CheckboxField {...field('login_required')} />
      <Joining />
      <RadioField {...field('privilege_level')} options={levels} />
      <h3>{t('install.site.admin')}</h3>
      <TextField {...field('name')} required length={LIMITS.name} autoComplete="nickname" />
      <TextField {...field('email')} type="email" required autoComplete="username" />
      <TextField {...field('password')} type="password" required length={LIMITS.password} autoComplete="new-password" />
      <SubmitButton>{t('install.site.submit')}</SubmitButton>
    </Form>
  );
}
