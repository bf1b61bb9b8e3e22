import { CheckboxField, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { SettingsPage, useFieldTexts } from './settings-page';

export function MaintenancePage(): ReactNode {
  const field = useFieldTexts('maintenance');
  return (
    <SettingsPage
      title={useTranslate()('admin.maintenance.title')}
      path="admin/setting/maintenance"
      toValues={(settings) => settings}
      toInput={(values) => values}
    >
      {() => <CheckboxField {...field('enabled')} />}
    </SettingsPage>
  );
}
