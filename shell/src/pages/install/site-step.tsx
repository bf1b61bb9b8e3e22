import { LIMITS, type SiteInput } from '@askloom/sdk/contract';
import { CheckboxField, Form, RadioField, SubmitButton, TextField, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { REACHED_AT, useInstallCall } from './install-call';

const LEVELS = [1, 2, 3];

export function SiteStep({ language, onDone }: { language: string; onDone: (siteUrl: string) => void }): ReactNode {
  const t = useTranslate();
  const call = useInstallCall();
  const field = (name: string): { name: string; label: string; help: string } => ({
    name,
    label: t(`install.site.${name}.label`),
    help: t(`install.site.${name}.help`, LIMITS.password),
  });

  const initial: SiteInput = {
    lang: language,
    site_name: '',
    site_url: REACHED_AT,
    contact_email: '',
    login_required: false,
    privilege_level: 2,
    name: '',
    email: '',
    password: '',
  };
  const install = async (site: SiteInput): Promise<void> => {
    await call('POST installation/base-info', site);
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
      <RadioField {...field('privilege_level')} options={levels} />
      <h3>{t('install.site.admin')}</h3>
      <TextField {...field('name')} required length={LIMITS.name} autoComplete="nickname" />
      <TextField {...field('email')} type="email" required autoComplete="username" />
      <TextField {...field('password')} type="password" required length={LIMITS.password} autoComplete="new-password" />
      <SubmitButton>{t('install.site.submit')}</SubmitButton>
    </Form>
  );
}
