import { CheckboxField, TextField, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { DefaultAvatarField } from './default-avatar-field';
import { SettingsPage, useFieldTexts } from './settings-page';

const LOCKS = ['display_name', 'username', 'avatar', 'bio', 'website', 'location'];

export function MemberRulesPage(): ReactNode {
  const t = useTranslate();
  const field = useFieldTexts('settings-users');
  return (
    <SettingsPage
      title={t('admin.settings-users.title')}
      path="admin/siteinfo/users"
      toValues={(settings) => settings}
      toInput={(values) => values}
    >
      {() => (
        <>
          <DefaultAvatarField />
          <TextField {...field('gravatar_base_url')} required />
          <h2>{t('admin.settings-users.locks.title')}</h2>
          {LOCKS.map((name) => (
            <CheckboxField key={name} name={`allow_update_${name}`} label={t(`admin.settings-users.locks.${name}`)} />
          ))}
        </>
      )}
    </SettingsPage>
  );
}
