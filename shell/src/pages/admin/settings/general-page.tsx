import { LIMITS } from '@askloom/sdk/contract';
import { CheckboxField, TextAreaField, TextField, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { useBoot } from '../../../runtime/boot';
import { TOKEN_KEY } from '../../../runtime/session';
import { storageFor } from '../../../runtime/storage';
import { SettingsPage, useFieldTexts } from './settings-page';

export function GeneralPage(): ReactNode {
  const t = useTranslate();
  const field = useFieldTexts('general');
  const { basePath, storage } = useBoot();

  // Under a new base path, nothing answers at this page's addresses any more.
  const followBasePath = ({ site_url: siteUrl }: { site_url: string }): void => {
    const path = new URL(siteUrl.trim()).pathname.replace(/\/$/, '');
    if (path === basePath) return;
    storageFor(path).write(TOKEN_KEY, storage.read(TOKEN_KEY));
    location.assign(`${path}/admin/general`);
  };
  return (
    <SettingsPage
      title={t('admin.general.title')}
      path="admin/siteinfo/general"
      toValues={(settings) => settings}
      toInput={(values) => values}
      onSaved={followBasePath}
    >
      {() => (
        <>
          <TextField {...field('name')} required length={LIMITS.siteName} />
          <TextField {...field('site_url')} type="url" required length={LIMITS.siteUrl} />
          <TextField {...field('short_description')} />
          <TextAreaField {...field('description')} rows={3} />
          <TextAreaField {...field('introduction')} rows={4} length={LIMITS.bio} />
          <TextField {...field('contact_email')} type="email" required />
          <CheckboxField {...field('check_update')} />
          <CheckboxField {...field('show_first_steps')} />
        </>
      )}
    </SettingsPage>
  );
}
