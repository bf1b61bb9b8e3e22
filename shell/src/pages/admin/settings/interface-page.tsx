import { CheckboxField, SelectField, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { useTimeZones } from '../../../ui/use-time-zones';
import { adminApi } from '../admin-api';
import { DefaultAvatarField } from './default-avatar-field';
import { SettingsPage, useFieldTexts } from './settings-page';

export function InterfacePage(): ReactNode {
  const field = useFieldTexts('interface');
  const { data: languages = [] } = adminApi.useSiteLanguagesQuery();
  const zonesWith = useTimeZones();

  return (
    <SettingsPage
      title={useTranslate()('admin.interface.title')}
      path="admin/siteinfo/interface"
      toValues={(settings) => settings}
      toInput={(values) => values}
    >
      {(settings) => (
        <>
          <SelectField {...field('language')} options={languages} />
          <CheckboxField {...field('detect_language')} />
          <SelectField {...field('time_zone')} options={zonesWith(settings.time_zone)} />
          <DefaultAvatarField />
        </>
      )}
    </SettingsPage>
  );
}
